use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::{Diagnostic, Fault, LazyMap, Map, Origin, Text};

/// How deeply lists and mappings may nest. Every reader refuses more, so code that walks a value
/// may recurse.
pub const MAX_DEPTH: usize = 200;

pub type List = Arc<Vec<Value>>;

/// Any value that a playbook can hold. Cloning one copies no contents.
///
/// `Display` is Python's `str()`, and `Debug` is its `repr()`.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    /// An integer that `Int` can't hold.
    Huge(Arc<BigInt>),
    Float(f64),
    Str(Text),
    Bytes(Arc<[u8]>),
    Timestamp(Timestamp),
    List(List),
    Map(Map),
    /// A mapping whose entries are worked out when they are read, such as `hostvars`.
    Lazy(Arc<dyn LazyMap>),
    /// Ansible's `omit`: whatever holds it is left out.
    Omit,
    /// Stands where a value could not be worked out, and harms only who uses it.
    Fault(Arc<Fault>),
}

/// A date, or a date with a time, spelled as Python's `isoformat()` spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Timestamp(pub Arc<str>);

impl Timestamp {
    pub fn has_time(&self) -> bool {
        self.0.contains('T')
    }
}

impl Value {
    pub fn undefined(cause: Diagnostic) -> Self {
        Fault::undefined(cause).into()
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&Text> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(Text::as_str)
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

    /// A list's items, nothing for null, or else the value alone: how keywords take "one or many".
    pub fn one_or_many(&self) -> &[Value] {
        match self {
            Self::Null => &[],
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// Where the value was written. Only trusted strings know.
    pub fn origin(&self) -> Option<&Origin> {
        self.as_text().and_then(Text::origin)
    }

    /// Python's truth value.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null | Self::Omit | Self::Fault(_) => false,
            Self::Bool(value) => *value,
            Self::Int(value) => *value != 0,
            Self::Float(value) => *value != 0.0,
            Self::Str(text) => !text.is_empty(),
            Self::Bytes(bytes) => !bytes.is_empty(),
            Self::Timestamp(_) | Self::Huge(_) => true,
            Self::List(items) => !items.is_empty(),
            Self::Map(map) => !map.is_empty(),
            Self::Lazy(map) => !map.keys().is_empty(),
        }
    }

    /// The name of the Python type, as messages and `type_debug` give it.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Huge(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) => "str",
            Self::Bytes(_) => "bytes",
            Self::Timestamp(stamp) if stamp.has_time() => "datetime",
            Self::Timestamp(_) => "date",
            Self::List(_) => "list",
            Self::Map(_) => "dict",
            Self::Lazy(map) => map.type_name(),
            Self::Omit => "_OmitType",
            Self::Fault(_) => "UndefinedMarker",
        }
    }

    /// Reads a keyword, setting or argument as a boolean, in all the spellings that Ansible takes.
    pub fn to_flag(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Str(text) => match text.trim().to_ascii_lowercase().as_str() {
                "y" | "yes" | "on" | "1" | "true" | "t" => Some(true),
                "n" | "no" | "off" | "0" | "false" | "f" => Some(false),
                _ => None,
            },
            _ => match self.to_integer()? {
                0 => Some(false),
                1 => Some(true),
                _ => None,
            },
        }
    }

    /// Reads a whole number from a number or a string.
    pub fn to_integer(&self) -> Option<i128> {
        match self {
            Self::Int(value) => Some(*value),
            Self::Bool(value) => Some(i128::from(*value)),
            Self::Str(text) => text.trim().parse().ok().or_else(|| whole(self.to_number()?)),
            _ => whole(self.to_number()?),
        }
    }

    /// Reads a number from a number or a string.
    pub fn to_number(&self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(*value),
            Self::Int(value) => Some(*value as f64),
            Self::Huge(value) => value.to_f64(),
            Self::Bool(value) => Some(f64::from(*value)),
            Self::Str(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// The same value with every string in it trusted, as if written at `origin`.
    pub fn trusted(&self, origin: &Origin) -> Self {
        match self {
            Self::Str(text) if !text.is_sealed() => {
                Text::trusted(text.shared().clone(), origin.clone()).into()
            }
            Self::List(items) => items.iter().map(|item| item.trusted(origin)).collect(),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, value)| (key.trusted(origin), value.trusted(origin)));
                Self::Map(entries.collect())
            }
            other => other.clone(),
        }
    }
}

/// The integer that equals `number`, if there is one.
pub(crate) fn whole(number: f64) -> Option<i128> {
    (number.fract() == 0.0 && number.abs() < i128::MAX as f64).then_some(number as i128)
}
