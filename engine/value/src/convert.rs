//! Values from Rust's own types, and to and from any serde format.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Error, Serialize, Serializer};

use crate::{Fault, Map, Text, Value};

macro_rules! convert {
    ($($type:ty => |$name:ident| $value:expr,)*) => {$(
        impl From<$type> for Value {
            fn from($name: $type) -> Self {
                $value
            }
        }
    )*};
}

convert! {
    bool => |flag| Self::Bool(flag),
    i32 => |number| Self::Int(number.into()),
    i64 => |number| Self::Int(number.into()),
    i128 => |number| Self::Int(number),
    u32 => |number| Self::Int(number.into()),
    u64 => |number| Self::Int(number.into()),
    usize => |number| Self::Int(number as i128),
    f64 => |number| Self::Float(number),
    Text => |text| Self::Str(text),
    &str => |text| Self::Str(text.into()),
    String => |text| Self::Str(text.into()),
    Arc<str> => |text| Self::Str(text.into()),
    Vec<Value> => |items| Self::List(Arc::new(items)),
    Map => |map| Self::Map(map),
    Fault => |fault| Self::Fault(Arc::new(fault)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(Arc::new(items.into_iter().map(Into::into).collect()))
    }
}

/// Trust is left behind, and a date becomes text.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null | Self::Omit => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Int(number) => match i64::try_from(*number) {
                Ok(small) => out.serialize_i64(small),
                Err(_) => out.serialize_i128(*number),
            },
            Self::Float(number) if number.is_finite() => out.serialize_f64(*number),
            Self::Float(_) | Self::Huge(_) => {
                Err(Error::custom(format_args!("the number {self} can't be written")))
            }
            Self::Str(text) => out.serialize_str(text),
            Self::Bytes(bytes) => out.serialize_str(str::from_utf8(bytes).map_err(Error::custom)?),
            Self::Timestamp(stamp) => out.serialize_str(&stamp.0),
            Self::List(items) => out.collect_seq(items.iter()),
            Self::Map(map) => out.collect_map(map),
            Self::Lazy(map) => out.collect_map(&map.to_map()),
            Self::Fault(fault) => Err(Error::custom(&fault.cause.message)),
        }
    }
}

/// The strings that come out are plain data.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(flag.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry::<Value, Value>().transpose());
        entries.collect::<Result<Map, _>>().map(Value::Map)
    }
}
