//! The values inside a template, which behave as Python's do.

mod access;
mod arithmetic;
mod comparison;
mod dict;
mod helper;
mod huge;
mod list;
mod print;
mod range;
mod slot;
mod time;

use std::rc::Rc;
use std::sync::Arc;

pub use arithmetic::{Arithmetic, Number};
pub use comparison::{Comparison, sorted};
pub use dict::Dict;
use drover_value::{LazyMap, Text, Value};
pub use helper::Helper;
pub use huge::overflow;
pub use list::List;
use num_bigint::BigInt;
pub use range::Range;
pub use slot::{Slot, Stored};
pub use time::{Duration, Moment};

use crate::Scope;
use crate::depth::deeper;
use crate::marker::{Marker, Result, fail};

/// The limits on what one operation builds, so that a slip such as `'x' * 10 ** 12` is an error.
const MOST_BYTES: usize = 1 << 28;
const MOST_ITEMS: usize = 10_000_000;

#[derive(Clone)]
pub enum Object {
    None,
    Bool(bool),
    Int(i128),
    /// An integer that `Int` can't hold. It is no [`Number`], so nothing rounds it unawares.
    Huge(Arc<BigInt>),
    Float(f64),
    Str(Text),
    /// Text that `escape` leaves alone.
    Markup(Text),
    Bytes(Arc<[u8]>),
    Moment(Moment),
    Duration(Duration),
    List(List),
    Tuple(Rc<Tuple>),
    Range(Range),
    Dict(Dict),
    Mapping(Arc<dyn LazyMap>),
    Helper(Rc<dyn Helper>),
    Omit,
    /// What an inline `if` without `else` gives: undefined, yet it prints as nothing.
    Blank,
    Marker(Marker),
}

pub struct Tuple {
    pub items: Vec<Object>,
    /// The names of the items, for the pairs that `groupby` gives.
    pub fields: &'static [&'static str],
}

impl Object {
    /// Wraps a value in constant time. With a scope its templates are evaluated, each when it is
    /// read; without one it is data.
    pub fn read(value: &Value, scope: Option<&Scope>) -> Self {
        match value {
            Value::Null => Self::None,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Int(number) => Self::Int(*number),
            Value::Huge(number) => Self::Huge(number.clone()),
            Value::Float(number) => Self::Float(*number),
            Value::Str(text) => match scope {
                Some(scope) if text.is_template() => scope.template(text),
                _ => Self::Str(text.clone()),
            },
            Value::Bytes(bytes) => Self::Bytes(bytes.clone()),
            Value::Timestamp(stamp) => Moment::parse(stamp).map_or_else(Self::Marker, Self::Moment),
            Value::List(items) => Self::List(List::stored(items.clone(), scope.cloned())),
            Value::Map(map) => Self::Dict(Dict::stored(map.clone(), scope.cloned())),
            Value::Lazy(mapping) => Self::Mapping(mapping.clone()),
            Value::Omit => Self::Omit,
            Value::Fault(fault) => Self::Marker(Marker::given(fault.clone())),
        }
    }

    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Tuple(Rc::new(Tuple { items: items.into_iter().collect(), fields: &[] }))
    }

    /// The value that a list or dict wraps, if nothing in it can have been changed.
    pub fn untouched(&self) -> Option<Stored> {
        match self {
            Self::List(list) => list.untouched(),
            Self::Dict(dict) => dict.untouched(),
            _ => None,
        }
    }

    /// A copy that later changes to a list or dict in this one don't reach.
    pub fn snapshot(self, depth: usize) -> Result<Self> {
        if let Some(Stored { value, scope }) = self.untouched() {
            return Ok(Self::read(&value, scope.as_ref()));
        }
        let copy = |slot: Slot| slot.map(|object| object.snapshot(deeper(depth)?));
        Ok(match self {
            Self::List(list) => List::new(list.slots().into_iter().map(copy).collect::<Result<_>>()?).into(),
            Self::Dict(dict) => {
                let entries = dict.slots().into_iter().map(|(key, slot)| Ok((key, copy(slot)?)));
                Dict::new(entries.collect::<Result<_>>()?).into()
            }
            other => other,
        })
    }

    pub fn scalar(&self) -> Option<Value> {
        Some(match self {
            Self::None => Value::Null,
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Int(number) => Value::Int(*number),
            Self::Huge(number) => Value::Huge(number.clone()),
            Self::Float(number) => Value::Float(*number),
            Self::Str(text) | Self::Markup(text) => Value::Str(text.clone()),
            Self::Bytes(bytes) => Value::Bytes(bytes.clone()),
            Self::Moment(moment) => Value::Timestamp(moment.timestamp()),
            Self::Omit => Value::Omit,
            _ => return None,
        })
    }

    /// As a dict's key. A tuple is kept as a list, which no key can otherwise be.
    pub fn key(&self) -> Result<Value> {
        self.nested_key(0)
    }

    fn nested_key(&self, depth: usize) -> Result<Value> {
        match self {
            Self::Tuple(tuple) => tuple.items.iter().map(|item| item.nested_key(deeper(depth)?)).collect(),
            Self::Str(text) if text.is_template() => Ok(text.shared().clone().into()),
            Self::Marker(marker) => Err(marker.clone()),
            _ => {
                self.scalar().ok_or_else(|| Marker::error(format!("unhashable type: '{}'", self.type_name())))
            }
        }
    }

    /// Keys are never templates.
    pub fn from_key(key: &Value) -> Self {
        match key {
            Value::List(items) => Self::tuple(items.iter().map(Self::from_key)),
            Value::Str(text) if text.is_template() => text.as_str().into(),
            other => Self::read(other, None),
        }
    }

    pub fn check_defined(&self) -> Result<()> {
        if let Self::Marker(marker) = self { Err(marker.clone()) } else { Ok(()) }
    }

    pub fn defined(self) -> Result<Self> {
        if let Self::Marker(marker) = self { Err(marker) } else { Ok(self) }
    }

    pub fn is_true(&self) -> Result<bool> {
        Ok(match self {
            Self::Marker(marker) => return Err(marker.clone()),
            Self::None | Self::Blank => false,
            Self::Bool(flag) => *flag,
            Self::Int(number) | Self::Duration(Duration(number)) => *number != 0,
            Self::Float(number) => *number != 0.0,
            Self::Str(text) | Self::Markup(text) => !text.is_empty(),
            Self::Huge(_) | Self::Moment(_) | Self::Helper(_) | Self::Omit => true,
            _ => self.length()? > 0,
        })
    }

    pub fn is_mapping(&self) -> bool {
        matches!(self, Self::Dict(_) | Self::Mapping(_))
    }

    pub fn is_iterable(&self) -> bool {
        let is_sequence =
            matches!(self, Self::List(_) | Self::Tuple(_) | Self::Range(_) | Self::Bytes(_) | Self::Blank);
        is_sequence || self.is_mapping() || self.as_text().is_some()
    }

    pub fn as_text(&self) -> Option<&Text> {
        match self {
            Self::Str(text) | Self::Markup(text) => Some(text),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<&Text> {
        self.as_text().ok_or_else(|| self.refuse("must be str, not '{}'"))
    }

    /// As an index, count or width. One too large for any sequence is clamped.
    pub fn index(&self) -> Result<i64> {
        match self.number() {
            Some(Number::Int(number)) => Ok(number.clamp((-i64::MAX).into(), i64::MAX.into()) as i64),
            _ => Err(self.refuse("'{}' object cannot be interpreted as an integer")),
        }
    }

    /// The error for a value of the wrong type, whose name goes in `{}`. A marker is its own error.
    pub fn refuse(&self, message: &str) -> Marker {
        match self {
            Self::Marker(marker) => marker.clone(),
            _ => Marker::error(message.replacen("{}", self.type_name(), 1)),
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::None => "NoneType",
            Self::Bool(_) => "bool",
            Self::Int(_) | Self::Huge(_) => "int",
            Self::Float(_) => "float",
            Self::Str(_) => "str",
            Self::Markup(_) => "Markup",
            Self::Bytes(_) => "bytes",
            Self::Moment(moment) if moment.has_time => "datetime",
            Self::Moment(_) => "date",
            Self::Duration(_) => "timedelta",
            Self::List(_) => "list",
            Self::Tuple(tuple) if tuple.fields.is_empty() => "tuple",
            Self::Tuple(_) => "GroupTuple",
            Self::Range(_) => "range",
            Self::Dict(_) => "dict",
            Self::Mapping(mapping) => mapping.type_name(),
            Self::Helper(helper) => helper.type_name(),
            Self::Omit => "_OmitType",
            Self::Blank => "Undefined",
            Self::Marker(marker) if marker.is_undefined() => "UndefinedMarker",
            Self::Marker(_) => "CapturedExceptionMarker",
        }
    }
}

pub fn check_size(bytes: usize) -> Result<usize> {
    if bytes > MOST_BYTES {
        fail!("a string would be longer than {} MiB", MOST_BYTES >> 20);
    }
    Ok(bytes)
}

pub fn check_count(items: usize) -> Result<usize> {
    if items > MOST_ITEMS {
        fail!("a list would have more than {MOST_ITEMS} items");
    }
    Ok(items)
}

macro_rules! convert {
    ($($type:ty => |$name:ident| $object:expr,)*) => {$(
        impl From<$type> for Object {
            fn from($name: $type) -> Self {
                $object
            }
        }
    )*};
}

convert! {
    bool => |flag| Self::Bool(flag),
    i64 => |number| Self::Int(number.into()),
    usize => |number| Self::Int(number as i128),
    f64 => |number| Self::Float(number),
    &str => |text| Self::Str(text.into()),
    String => |text| Self::Str(text.into()),
    char => |character| Self::Str((&*character.encode_utf8(&mut [0; 4])).into()),
    List => |list| Self::List(list),
    Dict => |dict| Self::Dict(dict),
}

impl<T: Into<Object>> FromIterator<T> for Object {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        List::new(items.into_iter().map(|item| Slot::Ready(item.into())).collect()).into()
    }
}
