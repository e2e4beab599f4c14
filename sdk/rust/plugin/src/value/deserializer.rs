use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};

use super::serde_bridge::{Mismatch, PASSING, WHOLE};
use crate::{Map, Result, Value};

/// Converts a value to any serde type. A part that stays a [`Value`] is kept as it is; for any other
/// a lazy mapping is read in full, and a marker is the error.
pub fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    T::deserialize(Source(value)).map_err(|mismatch| mismatch.0)
}

struct Source(Value);

impl<'de> Deserializer<'de> for Source {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null | Value::Omit => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(flag),
            Value::Int(number) => match (i64::try_from(number), u64::try_from(number)) {
                (Ok(signed), _) => visitor.visit_i64(signed),
                (_, Ok(unsigned)) => visitor.visit_u64(unsigned),
                _ => visitor.visit_i128(number),
            },
            Value::Huge(number) => {
                visitor.visit_u128(number.as_str().parse().map_err(serde::de::Error::custom)?)
            }
            Value::Float(number) => visitor.visit_f64(number),
            Value::Str(text) | Value::Timestamp(text) => visitor.visit_string(text),
            Value::Bytes(bytes) => visitor.visit_byte_buf(bytes),
            Value::List(items) => {
                SeqDeserializer::new(items.into_iter().map(Source)).deserialize_any(visitor)
            }
            other => visitor.visit_map(Entries::of(other)?),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null | Value::Omit => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    /// `()` stands for "no options".
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match &self.0 {
            Value::Map(map) if map.is_empty() => visitor.visit_unit(),
            Value::Null => visitor.visit_unit(),
            other => Err(Mismatch(other.unexpected("nothing"))),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        if name != WHOLE {
            return visitor.visit_newtype_struct(self);
        }
        PASSING.set(Some(self.0));
        visitor.visit_unit()
    }

    // These two leave out the arms that can't succeed, which halves the code made for each struct.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        _fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_map(Entries::of(self.0)?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_str(&self.0.into_text().map_err(Mismatch)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &str,
        _variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Str(name) => visitor.visit_enum(name.into_deserializer()),
            Value::Map(map) if map.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::new(map)))
            }
            other => Err(Mismatch(other.unexpected("a string"))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit_struct seq tuple tuple_struct map
    }
}

impl IntoDeserializer<'_, Mismatch> for Source {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A map's entries, whose errors name their key.
struct Entries {
    rest: <Map as IntoIterator>::IntoIter,
    key: Value,
    value: Value,
}

impl Entries {
    fn new(map: Map) -> Self {
        Self { rest: map.into_iter(), key: Value::Null, value: Value::Null }
    }

    fn of(mapping: Value) -> Result<Self, Mismatch> {
        mapping.into_map().map(Self::new).map_err(Mismatch)
    }

    fn advance(&mut self) -> Option<Source> {
        (self.key, self.value) = self.rest.next()?;
        Some(Source(self.key.clone()))
    }

    fn blame(&self, mismatch: Mismatch) -> Mismatch {
        Mismatch(mismatch.0.context(&self.key))
    }
}

impl<'de> MapAccess<'de> for Entries {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mismatch> {
        self.advance().map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        seed.deserialize(Source(std::mem::take(&mut self.value))).map_err(|mismatch| self.blame(mismatch))
    }
}
