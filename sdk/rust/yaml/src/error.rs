use granit_parser::{ErrorKind, ScanError};

use crate::{MAX_DEPTH, Position};

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}, at line {}, column {}", position.line, position.column)]
pub struct Error {
    pub message: String,
    pub position: Position,
    pub hint: Option<&'static str>,
    pub(crate) repair: Option<Repair>,
}

/// A change to the text after which the parser reads it as Ansible's does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repair {
    pub offset: usize,
    pub removed: usize,
    pub inserted: &'static str,
}

pub(crate) const TABS: &str = "YAML is indented with spaces: replace the tab";
pub(crate) const TEMPLATE: &str =
    "a value that starts with `{{` must be quoted whole, as in \"{{ name }}/path\"";
const COLON: &str =
    "if the `: ` is part of a value, quote the value; if it ends a key, check the indentation";
const QUOTES: &str = "a value that starts with a quote must end with it: put the other kind around the whole";
const ESCAPE: &str = "double the backslash, or use single quotes, inside which it means nothing";
const INDENTATION: &str = "check that this line is indented like its neighbours";

impl Error {
    pub(crate) fn new(message: impl Into<String>, position: Position) -> Self {
        Self { message: message.into(), position, hint: None, repair: None }
    }

    pub(crate) fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(crate) fn too_deep(position: Position) -> Self {
        Self::new(format!("lists and mappings nest more than {MAX_DEPTH} deep"), position)
    }

    /// Prefers a hint about what is on the line, which is usually nearer to the cause than what
    /// the parser tripped over.
    pub(crate) fn explained(self, text: &str) -> Self {
        let line = text.lines().nth(self.position.line.saturating_sub(1) as usize).unwrap_or_default();
        let content = line.trim_start_matches([' ', '-']);
        let value = content.split_once(": ").map_or(content, |(_, value)| value.trim_start());
        if content.starts_with('\t') {
            self.hint(TABS)
        } else if [content, value].iter().any(|start| start.starts_with("{{") || start.starts_with("{%")) {
            self.hint(TEMPLATE)
        } else if text.contains(":\u{a0}") {
            self.hint("a no-break space (U+00A0) follows a colon in this text: replace it with a plain space")
        } else if self.hint.is_none() && text.contains("\n\t") {
            self.hint(TABS)
        } else {
            self
        }
    }
}

impl From<ScanError> for Error {
    fn from(error: ScanError) -> Self {
        use ErrorKind::*;
        let position = Position::of_marker(error.marker());
        let hint = match error.kind() {
            RecursionLimitExceeded => return Self::too_deep(position),
            MappingValueNotAllowed | InvalidColonPlacement => Some(COLON),
            InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => Some(QUOTES),
            UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => Some(ESCAPE),
            ExpectedBlockMappingKey | ExpectedBlockSequenceEntry | InvalidIndentation => Some(INDENTATION),
            SimpleKeyExpected => Some("write `key: value`, with a space after the colon"),
            UnexpectedCharacter { .. } => Some("quote a value that starts with this character"),
            _ => None,
        };
        let change = match error.kind() {
            CommentNotSeparated => Some((0, " ")),
            PlainScalarStartsWithDashFlowIndicator => Some((1, "'-'")),
            _ => None,
        };
        let repair = change.zip(error.marker().byte_offset());
        let repair = repair.map(|((removed, inserted), offset)| Repair { offset, removed, inserted });
        Self { message: error.info(), position, hint, repair }
    }
}
