use std::sync::Arc;

use granit_parser::Marker;

/// A place in the text. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// The place of the byte at `offset`.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = before.matches('\n').count() + 1;
        Self { line: line as u32, column: before[line_start..].chars().count() as u32 + 1 }
    }

    pub(crate) fn of_marker(marker: &Marker) -> Self {
        Self { line: marker.line() as u32, column: marker.col() as u32 + 1 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    pub root: Node,
    pub start: Position,
    /// Each key that repeats an earlier one of its mapping. The last value is the one that counts.
    pub duplicate_keys: Vec<Node>,
}

/// A value and where it was written. Aliases and merge keys are already resolved.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub data: Data,
    pub position: Position,
    /// Set by `!unsafe`: no string in this node, at any depth, may be evaluated as a template.
    pub is_unsafe: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Data {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    /// An integer that needs more than 128 bits, in decimal.
    HugeInt(Arc<str>),
    Float(f64),
    Str(Arc<str>),
    Bytes(Arc<[u8]>),
    /// A date, or a date with a time, spelled as Python's `isoformat()` spells it.
    Timestamp(Arc<str>),
    /// The encrypted text of a `!vault` value.
    Vault(Arc<str>),
    /// Also `!!set`, and `!!omap` and `!!pairs` as lists of two-item lists.
    List(Arc<[Node]>),
    /// Keys are scalars, and no two are equal by Python's rules, under which `1` equals `true`.
    Map(Arc<[(Node, Node)]>),
}
