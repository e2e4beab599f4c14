mod cbor;
mod coercions;
mod convert;
mod deserializer;
mod equality;
mod huge;
mod lazy;
mod map;
mod print;
mod provenance;
mod serde_bridge;
mod serializer;

pub use coercions::{Text, Truthy};
pub use deserializer::from_value;
pub use huge::HugeInt;
pub use lazy::LazyMap;
pub use map::Map;
pub use provenance::Provenance;
pub use serializer::{into_value, to_value};

use crate::{Error, Result, error};

/// How deeply lists and mappings may nest. The host neither sends nor takes more.
pub const MAX_DEPTH: usize = 200;

/// Any value that a playbook can hold.
///
/// Equality is Python's, `Display` is its `str()`, and `Debug` is its `repr()`.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    /// An integer that `Int` can't hold.
    Huge(HugeInt),
    Float(f64),
    Str(String),
    Bytes(Vec<u8>),
    /// A date, or a date with a time, spelled as Python's `isoformat()` spells it.
    Timestamp(String),
    List(Vec<Value>),
    Map(Map),
    /// A mapping whose entries are worked out when they are read, such as `hostvars`.
    Lazy(LazyMap),
    /// Ansible's `omit`: whatever holds it is left out.
    Omit,
    Marker(Marker),
}

/// Stands where a value could not be worked out, with the reason.
///
/// A plugin that only moves values about passes it along. One that needs the value returns the
/// marker as its error, which `?` does after [`Value::defined`] or any conversion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marker {
    Undefined(String),
    /// A template failed here.
    Failed(String),
}

impl Marker {
    pub fn reason(&self) -> &str {
        let (Self::Undefined(reason) | Self::Failed(reason)) = self;
        reason
    }
}

impl Value {
    pub fn undefined(reason: impl Into<String>) -> Self {
        Marker::Undefined(reason.into()).into()
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self, Self::Marker(Marker::Undefined(_)))
    }

    /// Whether it is a map, lazy or not.
    pub fn is_mapping(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Lazy(_))
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    /// An integer. As in Python, a boolean is one.
    pub fn as_int(&self) -> Option<i128> {
        match self {
            Self::Bool(flag) => Some(i128::from(*flag)),
            Self::Int(number) => Some(*number),
            _ => None,
        }
    }

    /// Any number, as a float.
    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(*number),
            Self::Huge(number) => number.as_str().parse().ok(),
            _ => self.as_int().map(|number| number as f64),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_map(&self) -> Option<&Map> {
        match self {
            Self::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The value itself, unless it is a marker.
    pub fn defined(self) -> Result<Self> {
        match self {
            Self::Marker(marker) => Err(marker.into()),
            other => Ok(other),
        }
    }

    /// Plain data: every lazy mapping in it is read in full, and any marker in it is the error.
    pub fn resolve(mut self) -> Result<Self> {
        self.resolve_below(0)?;
        Ok(self)
    }

    fn resolve_below(&mut self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(error!("a value nests deeper than {MAX_DEPTH} levels"));
        }
        if let Self::Lazy(lazy) = self {
            *self = lazy.to_map().into();
        }
        match self {
            Self::Marker(marker) => Err(marker.clone().into()),
            Self::List(items) => items.iter_mut().try_for_each(|item| item.resolve_below(depth + 1)),
            Self::Map(map) => map.values_mut().try_for_each(|item| item.resolve_below(depth + 1)),
            _ => Ok(()),
        }
    }

    pub fn into_list(self) -> Result<Vec<Value>> {
        match self {
            Self::List(items) => Ok(items),
            other => Err(other.unexpected("a list")),
        }
    }

    /// A map, or all the entries of a lazy one.
    pub fn into_map(self) -> Result<Map> {
        match self {
            Self::Map(map) => Ok(map),
            Self::Lazy(lazy) => Ok(lazy.to_map()),
            other => Err(other.unexpected("a dictionary")),
        }
    }

    /// What Python's `for` visits: a list's items, a mapping's keys or a string's characters.
    pub fn into_items(self) -> Result<Vec<Value>> {
        match self {
            Self::Map(map) => Ok(map.into_iter().map(|(key, _)| key).collect()),
            Self::Lazy(lazy) => Ok(lazy.keys()),
            Self::Str(text) => Ok(text.chars().map(Self::from).collect()),
            Self::Bytes(bytes) => Ok(bytes.into_iter().map(Self::from).collect()),
            Self::List(_) | Self::Marker(_) => self.into_list(),
            other => Err(error!("'{}' object is not iterable", other.type_name())),
        }
    }

    /// Python's `str()`, of the [resolved](Self::resolve) value.
    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Str(text) => Ok(text),
            other => Ok(other.resolve()?.to_string()),
        }
    }

    /// The error for finding this where `expected` was needed. For a marker, it is that marker.
    pub fn unexpected(&self, expected: &str) -> Error {
        match self {
            Self::Marker(marker) => marker.clone().into(),
            other => error!("expected {expected}, not {}", other.type_name()),
        }
    }

    /// Python's truth value.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null | Self::Marker(_) => false,
            Self::Omit | Self::Huge(_) => true,
            Self::Bool(flag) => *flag,
            Self::Int(number) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Str(text) | Self::Timestamp(text) => !text.is_empty(),
            Self::Bytes(bytes) => !bytes.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Map(map) => !map.is_empty(),
            Self::Lazy(lazy) => !lazy.keys().is_empty(),
        }
    }

    /// Reads a boolean in all the spellings that Ansible takes for an argument.
    pub fn to_flag(&self) -> Option<bool> {
        match self {
            Self::Str(text) => match text.trim().to_ascii_lowercase().as_str() {
                "y" | "yes" | "on" | "1" | "true" | "t" => Some(true),
                "n" | "no" | "off" | "0" | "false" | "f" => Some(false),
                _ => None,
            },
            _ => [false, true].into_iter().find(|&flag| *self == Self::Bool(flag)),
        }
    }

    /// The name of the Python type, as messages and `type_debug` give it.
    pub fn type_name(&self) -> &str {
        match self {
            Self::Null => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Huge(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) => "str",
            Self::Bytes(_) => "bytes",
            Self::Timestamp(text) if text.contains('T') => "datetime",
            Self::Timestamp(_) => "date",
            Self::List(_) => "list",
            Self::Map(_) => "dict",
            Self::Lazy(lazy) => lazy.type_name(),
            Self::Omit => "_OmitType",
            Self::Marker(Marker::Undefined(_)) => "UndefinedMarker",
            Self::Marker(Marker::Failed(_)) => "CapturedExceptionMarker",
        }
    }
}
