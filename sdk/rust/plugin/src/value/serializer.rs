use std::any::Any;

use serde::ser::{self, Serialize, Serializer};

use super::serde_bridge::{Mismatch, PASSING, WANTED, WHOLE};
use crate::{Map, ModuleResult, Result, Value, map};

/// Converts any serde type to a value. An enum takes the shape that it has in `serde_json`.
pub fn to_value<T: Serialize + ?Sized>(data: &T) -> Result<Value> {
    data.serialize(Builder).map_err(|mismatch| mismatch.0)
}

/// Like [`to_value`], but what is a value already is moved rather than copied.
pub fn into_value<T: Serialize + 'static>(mut data: T) -> Result<Value> {
    fn take<Known: Default + 'static>(data: &mut impl Any) -> Option<Known> {
        (data as &mut dyn Any).downcast_mut().map(std::mem::take)
    }
    let moved = take::<Value>(&mut data)
        .or_else(|| take(&mut data).map(Value::Str))
        .or_else(|| take(&mut data).map(Value::List))
        .or_else(|| take(&mut data).map(Value::Map))
        .or_else(|| take::<ModuleResult>(&mut data).map(|result| result.into_map().into()));
    moved.map_or_else(|| to_value(&data), Ok)
}

type Built<T = Value> = Result<T, Mismatch>;

struct Builder;

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, scalar: $type) -> Built {
            Ok(scalar.into())
        }
    )*};
}

impl Serializer for Builder {
    type Ok = Value;
    type Error = Mismatch;
    type SerializeSeq = Items;
    type SerializeTuple = Items;
    type SerializeTupleStruct = Items;
    type SerializeTupleVariant = Items;
    type SerializeMap = Entries;
    type SerializeStruct = Entries;
    type SerializeStructVariant = Entries;

    scalars!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    scalars!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    scalars!(serialize_bool: bool, serialize_f32: f32, serialize_f64: f64, serialize_char: char, serialize_str: &str);

    fn serialize_bytes(self, bytes: &[u8]) -> Built {
        Ok(Value::Bytes(bytes.to_vec()))
    }

    fn serialize_none(self) -> Built {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, data: &T) -> Built {
        data.serialize(self)
    }

    fn serialize_unit(self) -> Built {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _name: &str) -> Built {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _name: &str, _index: u32, variant: &str) -> Built {
        Ok(variant.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, data: &T) -> Built {
        WANTED.set(name == WHOLE);
        let built = data.serialize(self)?;
        Ok(PASSING.take().unwrap_or(built))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        data: &T,
    ) -> Built {
        Ok(in_variant(Some(variant), data.serialize(self)?))
    }

    fn serialize_seq(self, _length: Option<usize>) -> Built<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple(self, _length: usize) -> Built<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_struct(self, _name: &str, _length: usize) -> Built<Items> {
        Ok(Items::default())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Built<Items> {
        Ok(Items { variant: Some(variant), ..Items::default() })
    }

    fn serialize_map(self, _length: Option<usize>) -> Built<Entries> {
        Ok(Entries::default())
    }

    fn serialize_struct(self, _name: &str, _length: usize) -> Built<Entries> {
        Ok(Entries::default())
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Built<Entries> {
        Ok(Entries { variant: Some(variant), ..Entries::default() })
    }
}

fn in_variant(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(name) => map! { name => value }.into(),
        None => value,
    }
}

#[derive(Default)]
struct Items {
    variant: Option<&'static str>,
    items: Vec<Value>,
}

macro_rules! sequences {
    ($($trait:ident: $method:ident),*) => {$(
        impl ser::$trait for Items {
            type Ok = Value;
            type Error = Mismatch;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Built<()> {
                self.items.push(item.serialize(Builder)?);
                Ok(())
            }

            fn end(self) -> Built {
                Ok(in_variant(self.variant, Value::List(self.items)))
            }
        }
    )*};
}

sequences!(SerializeSeq: serialize_element, SerializeTuple: serialize_element);
sequences!(SerializeTupleStruct: serialize_field, SerializeTupleVariant: serialize_field);

#[derive(Default)]
struct Entries {
    variant: Option<&'static str>,
    map: Map,
    key: Value,
}

impl ser::SerializeMap for Entries {
    type Ok = Value;
    type Error = Mismatch;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Built<()> {
        self.key = key.serialize(Builder)?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Built<()> {
        self.map.insert(std::mem::take(&mut self.key), value.serialize(Builder)?);
        Ok(())
    }

    fn end(self) -> Built {
        Ok(in_variant(self.variant, self.map.into()))
    }
}

macro_rules! structs {
    ($($trait:ident),*) => {$(
        impl ser::$trait for Entries {
            type Ok = Value;
            type Error = Mismatch;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Built<()> {
                ser::SerializeMap::serialize_entry(self, name, value)
            }

            fn end(self) -> Built {
                ser::SerializeMap::end(self)
            }
        }
    )*};
}

structs!(SerializeStruct, SerializeStructVariant);
