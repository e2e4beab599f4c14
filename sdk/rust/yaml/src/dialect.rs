//! Where Ansible's parser, libyaml, and YAML 1.2 disagree about syntax.

use std::borrow::Cow;

use granit_parser::{Options, ScalarStyle, Span};

use crate::error::{Repair, TABS};
use crate::{Error, MAX_DEPTH, Position};

/// How many bytes may be read again after repairs. Past that, the syntax error stands.
const REREADING_LIMIT: usize = 32 << 20;

pub fn options() -> Options {
    granit_parser::options! {
        bom_inside_document_as_content: true,
        block_scalar_eof_without_line_feed: true,
        block_scalar_indent_at_least_one: true,
        emit_anchor_events: true,
        emit_unresolved_aliases: true,
        emit_comments: false,
        flow_nesting_limit: MAX_DEPTH,
        block_nesting_limit: MAX_DEPTH,
    }
}

/// The text that the parser sees.
///
/// libyaml takes `"a"# note`, `[-]` and `*key: value`, which YAML 1.2 doesn't. Only a parser can
/// tell those from the same characters inside a string, so each is respelled when the parser stops
/// at it. Later columns of that line may then be off by one or two.
pub struct Text<'a> {
    text: Cow<'a, str>,
    reread: usize,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if let Some((offset, character)) = text.char_indices().find(|&(_, c)| is_forbidden(c)) {
            let message = format!("the control character U+{:04X} is not allowed", u32::from(character));
            return Err(Error::new(message, Position::of_offset(text, offset))
                .hint("remove it, or write it as an escape inside double quotes, such as \"\\x1b\""));
        }
        // YAML 1.1 counts "next line" as a line break.
        let text = if text.contains('\u{85}') { text.replace('\u{85}', "\n").into() } else { text.into() };
        Ok(Self { text, reread: 0 })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether the text was changed so that `error` goes away.
    pub fn repair(&mut self, error: &Error) -> bool {
        self.reread += self.text.len();
        let Some(Repair { offset, removed, inserted }) = error.repair else { return false };
        if self.reread > REREADING_LIMIT || self.text.get(offset..offset + removed).is_none() {
            return false;
        }
        self.text.to_mut().replace_range(offset..offset + removed, inserted);
        true
    }
}

fn is_forbidden(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}') || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn is_anchor_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

pub fn check_anchor_name(name: &str, span: &Span) -> Result<(), Error> {
    if is_anchor_name(name) {
        return Ok(());
    }
    Err(Error::new(format!("'{name}' is not a valid name for an anchor"), Position::of_marker(&span.start))
        .hint("use letters, digits, `-` and `_`; quote a string that starts with `&`"))
}

pub fn unknown_alias(name: &str, span: &Span) -> Error {
    let mut error = Error::new(format!("no anchor is named '{name}'"), Position::of_marker(&span.start))
        .hint("define the anchor further up; quote a string that starts with `*`");
    if name.strip_suffix(':').is_some_and(|name| !name.is_empty() && is_anchor_name(name)) {
        error.repair =
            span.end.byte_offset().map(|end| Repair { offset: end - 1, removed: 0, inserted: " " });
    }
    error
}

/// Refuses a tab where libyaml expects indentation, by looking at the text between values.
pub struct TabCheck<'a> {
    /// `None` for a text without tabs.
    text: Option<&'a str>,
    checked: usize,
    after_plain: bool,
}

impl<'a> TabCheck<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.contains('\t').then_some(text), checked: 0, after_plain: false }
    }

    /// Moves past a scalar, alias or bracket. Inside brackets, tabs are allowed.
    pub fn pass(&mut self, span: &Span, style: Option<&ScalarStyle>, in_flow: bool) -> Result<(), Error> {
        let (Some(text), Some(range)) = (self.text, span.byte_range()) else { return Ok(()) };
        let gap = text.get(self.checked..range.start).unwrap_or_default();
        let opens_block = style.is_some_and(|style| style.is_literal() || style.is_folded())
            && text[range.start..].starts_with('\t')
            && !states_indentation(gap);
        let tab = self.find_tab(text, gap).or(opens_block.then_some(range.start));
        if let Some(offset) = tab.filter(|_| !in_flow) {
            return Err(
                Error::new("found a tab in the indentation", Position::of_offset(text, offset)).hint(TABS)
            );
        }
        self.checked = self.checked.max(range.end);
        self.after_plain = style.is_some_and(ScalarStyle::is_plain);
        Ok(())
    }

    fn find_tab(&self, text: &str, gap: &str) -> Option<usize> {
        let mut offset = self.checked;
        for line in gap.split_inclusive('\n') {
            let starts_line = offset == 0 || text.as_bytes()[offset - 1] == b'\n';
            let rest = line.trim_start_matches([' ', '-', '?']);
            let lead = &line[..line.len() - rest.len()];
            // White space that might continue a plain scalar may have tabs after its indentation.
            let continues = self.after_plain && !lead.is_empty() && lead.trim().is_empty();
            if starts_line && rest.starts_with('\t') && !continues && !lead.starts_with("---") {
                return Some(offset + lead.len());
            }
            offset += line.len();
        }
        None
    }
}

/// Whether the header of a block scalar, somewhere in `gap`, has a digit, as in `|2`.
fn states_indentation(gap: &str) -> bool {
    gap.split_whitespace()
        .any(|word| word.starts_with(['|', '>']) && word.contains(|c: char| c.is_ascii_digit()))
}
