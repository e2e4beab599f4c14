//! `Value` and `Map` as serde types.
//!
//! Serde has no place for markers, handles or dates, so between `Value` and this crate's own
//! serializer or deserializer a value goes whole, by a side channel. Other formats see plain data.

use std::cell::Cell;
use std::fmt::{self, Display, Formatter};

use serde::de::{self, Deserialize, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::{self, Serialize, Serializer};

use crate::{Error, Map, Value, error};

/// The name of the newtype that asks for the side channel.
pub(super) const WHOLE: &str = "$drover::Value";

thread_local! {
    pub(super) static PASSING: Cell<Option<Value>> = const { Cell::new(None) };
    /// Set while this crate's serializer waits for a value in `PASSING`.
    pub(super) static WANTED: Cell<bool> = const { Cell::new(false) };
    static THROWN: Cell<Option<Error>> = const { Cell::new(None) };
}

/// `Error` can't be serde's error type itself, since it converts from every standard error.
#[derive(Debug)]
pub(super) struct Mismatch(pub Error);

/// Raises an error through a deserializer. This crate's own gets it whole, with its marker.
pub(super) fn rethrow<E: de::Error>(error: Error) -> E {
    let message = error.to_string();
    THROWN.set(Some(error));
    let raised = E::custom(message);
    THROWN.take();
    raised
}

impl Display for Mismatch {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Mismatch {}

impl ser::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::new(message.to_string()))
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self(THROWN.take().unwrap_or_else(|| Error::new(message.to_string())))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(_) => "bool",
            Unexpected::Signed(_) | Unexpected::Unsigned(_) => "int",
            Unexpected::Float(_) => "float",
            Unexpected::Str(_) | Unexpected::Char(_) => "str",
            Unexpected::Bytes(_) => "bytes",
            Unexpected::Unit | Unexpected::Option => "NoneType",
            Unexpected::Seq => "list",
            Unexpected::Map => "dict",
            Unexpected::Other(other) => other,
            _ => "this value",
        };
        Self(error!("expected {expected}, not {found}"))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(WHOLE, &Contents(self))
    }
}

struct Contents<'a>(&'a Value);

impl Serialize for Contents<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if WANTED.take() {
            PASSING.set(Some(self.0.clone()));
            return serializer.serialize_unit();
        }
        match self.0 {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Int(number) => match i64::try_from(*number) {
                Ok(small) => serializer.serialize_i64(small),
                Err(_) => serializer.serialize_i128(*number),
            },
            Value::Huge(number) => {
                serializer.serialize_u128(number.as_str().parse().map_err(ser::Error::custom)?)
            }
            Value::Float(number) => serializer.serialize_f64(*number),
            Value::Str(text) | Value::Timestamp(text) => serializer.serialize_str(text),
            Value::Bytes(bytes) => serializer.serialize_bytes(bytes),
            Value::List(items) => items.serialize(serializer),
            Value::Map(map) => map.serialize(serializer),
            Value::Lazy(lazy) => lazy.to_map().serialize(serializer),
            Value::Omit => Err(ser::Error::custom("`omit` can't be serialised")),
            Value::Marker(marker) => Err(ser::Error::custom(marker.reason())),
        }
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(WHOLE, AnyValue)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer)?.into_map().map_err(rethrow)
    }
}

struct AnyValue;

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<Value, E> {
            Ok(scalar.into())
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_i128: i128, visit_u64: u64, visit_f64: f64);
    visit_scalars!(visit_str: &str, visit_string: String);

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::Bytes(bytes.to_vec()))
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(PASSING.take().unwrap_or_default())
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry::<Value, Value>().transpose());
        entries.collect::<Result<Map, _>>().map(Value::Map)
    }
}
