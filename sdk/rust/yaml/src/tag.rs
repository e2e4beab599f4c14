//! The standard tags and Ansible's own, and the value that each makes of a node.

use base64::Engine;
use granit_parser::Span;

use crate::{Data, Error, Node, Position, number, scalar, timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    None,
    /// A lone `!`.
    Unspecific,
    Unsafe,
    Vault,
    Null,
    Bool,
    Int,
    Float,
    Str,
    Binary,
    Timestamp,
    Merge,
    Value,
    Seq,
    Map,
    Set,
    Pairs,
}

const NAMES: &[(&str, Tag)] = &[
    ("!", Tag::Unspecific),
    ("!unsafe", Tag::Unsafe),
    ("!vault", Tag::Vault),
    ("!vault-encrypted", Tag::Vault),
    ("!!null", Tag::Null),
    ("!!bool", Tag::Bool),
    ("!!int", Tag::Int),
    ("!!float", Tag::Float),
    ("!!str", Tag::Str),
    ("!!python/unicode", Tag::Str),
    ("!!binary", Tag::Binary),
    ("!!timestamp", Tag::Timestamp),
    ("!!merge", Tag::Merge),
    ("!!seq", Tag::Seq),
    ("!!map", Tag::Map),
    ("!!python/dict", Tag::Map),
    ("!!set", Tag::Set),
    ("!!pairs", Tag::Pairs),
    ("!!omap", Tag::Pairs),
];

impl Tag {
    pub fn new(tag: Option<&granit_parser::Tag>, span: &Span) -> Result<Self, Error> {
        let Some(tag) = tag else { return Ok(Self::None) };
        let name = format!("{}{}", tag.handle(), tag.suffix()).replacen("tag:yaml.org,2002:", "!!", 1);
        NAMES.iter().find(|(known, _)| *known == name).map(|(_, tag)| *tag).ok_or_else(|| {
            let position = Position::of_marker(&span.tag_start().unwrap_or(span.start));
            Error::new(format!("unknown tag '{name}'"), position).hint("quote a string that starts with `!`")
        })
    }

    pub fn scalar(self, text: &str, is_plain: bool, position: Position) -> Result<Data, Error> {
        let tag = match self {
            Self::None if !is_plain => Self::Str,
            Self::Unspecific if text.is_empty() => Self::Str,
            // Under `!` and `!unsafe`, Ansible types even a quoted scalar by its look.
            Self::None | Self::Unspecific | Self::Unsafe => scalar::resolve(text),
            explicit => explicit,
        };
        let (data, kind) = match tag {
            Self::Null => return Ok(Data::Null),
            Self::Str => return Ok(Data::Str(text.into())),
            Self::Vault => return Ok(Data::Vault(text.into())),
            Self::Bool => (scalar::boolean(text).map(Data::Bool), "a boolean"),
            Self::Int => (number::integer(text), "an integer"),
            Self::Float => (number::float(text).map(Data::Float), "a number"),
            Self::Timestamp => (timestamp::read(text).map(|stamp| Data::Timestamp(stamp.into())), "a date"),
            Self::Binary => (binary(text), "Base64"),
            Self::Merge | Self::Value => (None, "a value"),
            _ => return Err(self.misplaced("a single value", position)),
        };
        data.ok_or_else(|| {
            Error::new(format!("this is not valid as {kind}"), position).hint("if it is a string, quote it")
        })
    }

    pub fn list(self, items: Vec<Node>, position: Position) -> Result<Data, Error> {
        match self {
            Self::None | Self::Unspecific | Self::Unsafe | Self::Seq => Ok(Data::List(items.into())),
            Self::Pairs => items.into_iter().map(pair).collect::<Result<_, _>>().map(Data::List),
            _ => Err(self.misplaced("a list", position)),
        }
    }

    pub fn mapping(self, entries: Vec<(Node, Node)>, position: Position) -> Result<Data, Error> {
        match self {
            Self::None | Self::Unspecific | Self::Unsafe | Self::Map => Ok(Data::Map(entries.into())),
            Self::Set => Ok(Data::List(entries.into_iter().map(|(key, _)| key).collect())),
            _ => Err(self.misplaced("a mapping", position)),
        }
    }

    fn misplaced(self, found: &str, position: Position) -> Error {
        let name = NAMES.iter().find(|(_, tag)| *tag == self).map_or("", |(name, _)| name);
        Error::new(format!("the tag '{name}' can't be put on {found}"), position)
    }
}

fn pair(item: Node) -> Result<Node, Error> {
    match &item.data {
        Data::Map(entries) if entries.len() == 1 => {
            Ok(Node { data: Data::List(<[Node; 2]>::from(entries[0].clone()).into()), ..item })
        }
        _ => Err(Error::new("each item must be a mapping with one key", item.position)),
    }
}

/// Python skips whatever is outside Base64's alphabet, line breaks included.
fn binary(text: &str) -> Option<Data> {
    let mut text = text.to_owned();
    text.retain(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '='));
    base64::engine::general_purpose::STANDARD.decode(text).ok().map(|bytes| Data::Bytes(bytes.into()))
}
