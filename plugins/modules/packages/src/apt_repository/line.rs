//! A line of a `.list` file.

use std::fmt;

use drover_sdk::{Result, bail};

pub const TYPES: [&str; 2] = ["deb", "deb-src"];

#[derive(Clone)]
pub struct Line {
    pub is_enabled: bool,
    /// A source, or any other text.
    pub source: String,
    comment: String,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        let text = text.trim();
        let (is_enabled, text) = text.strip_prefix('#').map_or((true, text), |rest| (false, rest));
        let (source, comment) =
            text.split_once('#').filter(|(source, _)| !source.is_empty()).unwrap_or((text, ""));
        Self { is_enabled, source: source.trim().to_owned(), comment: comment.trim().to_owned() }
    }

    /// The source that a task gives, without its comment.
    pub fn source_of(text: &str) -> Result<String> {
        let line = Self::parse(text);
        let is_valid = match words(&line.source).as_slice() {
            [kind, _, suite, components @ ..] => {
                TYPES.contains(kind) && (suite.ends_with('/') || !components.is_empty())
            }
            _ => false,
        };
        if !is_valid || !line.is_enabled || line.source.contains('\n') {
            bail!("Invalid repository string: {text}");
        }
        Ok(line.source)
    }
}

/// A source's words, but for the options in brackets.
pub fn words(source: &str) -> Vec<&str> {
    let options = source.split_once('[').filter(|(kind, _)| TYPES.contains(&kind.trim()));
    let parts =
        options.and_then(|(kind, rest)| Some([kind, rest.split_once(']')?.1])).unwrap_or([source, ""]);
    parts.into_iter().flat_map(str::split_whitespace).collect()
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_enabled { "" } else { "# " };
        let separator = if self.comment.is_empty() { "" } else { " # " };
        writeln!(out, "{mark}{}{separator}{}", self.source, self.comment)
    }
}
