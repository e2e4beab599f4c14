//! Delimiters and whitespace options, and the `#jinja2:` header that sets them.

use minijinja::syntax::SyntaxConfig;

use super::{Result, SyntaxError, literal};
use crate::FileOptions;

const HEADER: &str = "#jinja2:";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Syntax {
    pub block: (String, String),
    pub variable: (String, String),
    pub comment: (String, String),
    pub line_statement: Option<String>,
    pub line_comment: Option<String>,
    pub trim_blocks: bool,
    pub lstrip_blocks: bool,
    pub keep_trailing_newline: bool,
    pub newline: String,
    /// For the line ends that are put back at the end. A header doesn't change it.
    pub last_newline: &'static str,
    /// Between `{{ }}` in a playbook, YAML has dealt with escapes, so Ansible keeps backslashes.
    pub literal_backslashes: bool,
    /// An included file takes the options of the one that includes it.
    pub reads_header: bool,
}

impl Default for Syntax {
    fn default() -> Self {
        Self::for_file(&FileOptions::default())
    }
}

impl Syntax {
    pub fn for_file(options: &FileOptions) -> Self {
        let or = |given: &Option<_>, start: &str, end: &str| {
            given.clone().unwrap_or_else(|| (start.into(), end.into()))
        };
        Self {
            block: or(&options.block, "{%", "%}"),
            variable: or(&options.variable, "{{", "}}"),
            comment: or(&options.comment, "{#", "#}"),
            line_statement: None,
            line_comment: None,
            trim_blocks: options.trim_blocks,
            lstrip_blocks: options.lstrip_blocks,
            keep_trailing_newline: false,
            newline: options.newline.into(),
            last_newline: options.newline,
            literal_backslashes: false,
            reads_header: true,
        }
    }

    /// Text with no delimiter is not rendered at all, so its line endings stay as they are.
    pub fn is_used_in(&self, text: &str) -> bool {
        let starts = [&self.block.0, &self.variable.0, &self.comment.0];
        text.starts_with(HEADER) || starts.iter().any(|start| text.contains(*start))
    }

    pub(super) fn config(&self) -> Result<SyntaxConfig> {
        let mut builder = SyntaxConfig::builder();
        builder
            .block_delimiters(literal::mask(&self.block.0)?, literal::mask(&self.block.1)?)
            .variable_delimiters(literal::mask(&self.variable.0)?, literal::mask(&self.variable.1)?)
            .comment_delimiters(literal::mask(&self.comment.0)?, literal::mask(&self.comment.1)?)
            .trim_blocks(self.trim_blocks)
            .lstrip_blocks(self.lstrip_blocks)
            .keep_trailing_newline(self.keep_trailing_newline);
        if let Some(prefix) = &self.line_statement {
            builder.line_statement_prefix(literal::mask(prefix)?);
        }
        if let Some(prefix) = &self.line_comment {
            builder.line_comment_prefix(literal::mask(prefix)?);
        }
        Ok(builder.build()?)
    }

    /// These options as the text's header changes them, and the text below the header.
    pub(super) fn after_header<'a>(&self, text: &'a str) -> Result<(Self, &'a str)> {
        let mut syntax = self.clone();
        if self.reads_header && text.strip_prefix('\u{feff}').is_some_and(|rest| rest.starts_with(HEADER)) {
            return Err(
                header_error("a byte order mark hides it").hint("save the file as UTF-8 without a BOM")
            );
        }
        let Some(rest) = text.strip_prefix(HEADER).filter(|_| self.reads_header) else {
            return Ok((syntax, text));
        };
        let (header, body) =
            rest.split_once('\n').ok_or_else(|| header_error("it must end with a newline"))?;
        for pair in header.split(',') {
            let (key, value) = pair.split_once(':').ok_or_else(|| {
                header_error("Missing key-value separator `:`; each option must be `name: value`")
            })?;
            syntax.set(key.trim(), value.trim())?;
        }
        Ok((syntax, body))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let flag = || match value {
            "True" => Ok(true),
            "False" => Ok(false),
            _ => Err(header_error(&format!("{key} must be True or False, not {value}"))),
        };
        let text = || {
            let quoted = ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote));
            let text = quoted.and_then(|text| literal::unescape(text).ok());
            text.ok_or_else(|| header_error(&format!("{key} must be a quoted string, not {value}")))
        };
        let prefix = || (value != "None").then(text).transpose();
        match key {
            "block_start_string" => self.block.0 = text()?,
            "block_end_string" => self.block.1 = text()?,
            "variable_start_string" => self.variable.0 = text()?,
            "variable_end_string" => self.variable.1 = text()?,
            "comment_start_string" => self.comment.0 = text()?,
            "comment_end_string" => self.comment.1 = text()?,
            "line_statement_prefix" => self.line_statement = prefix()?,
            "line_comment_prefix" => self.line_comment = prefix()?,
            "trim_blocks" => self.trim_blocks = flag()?,
            "lstrip_blocks" => self.lstrip_blocks = flag()?,
            "keep_trailing_newline" => self.keep_trailing_newline = flag()?,
            "newline_sequence" if matches!(&*text()?, "\n" | "\r\n" | "\r") => self.newline = text()?,
            "newline_sequence" => return Err(header_error(r"newline_sequence must be '\n', '\r\n' or '\r'")),
            _ => return Err(header_error(&format!("there is no option '{key}'"))),
        }
        Ok(())
    }
}

fn header_error(cause: &str) -> SyntaxError {
    SyntaxError::new(cause, 1u32).during("Invalid `#jinja2:` header")
}
