//! Values as they cross to and from the host. `wit/types.wit` defines the encoding.

use std::convert::Infallible;

use minicbor::data::{Int, Tag, Type};
use minicbor::{Decoder, Encoder};

use crate::{LazyMap, Map, Marker, Value};

const DATE_TIME: u64 = 0;
const BIG_POSITIVE: u64 = 2;
const BIG_NEGATIVE: u64 = 3;
const DATE: u64 = 1004;
const UNDEFINED: u64 = 41001;
const FAILED: u64 = 41002;
const OMIT: u64 = 41003;
const MAPPING: u64 = 41004;

impl Value {
    pub(crate) fn decode(bytes: &[u8]) -> Self {
        read(&mut Decoder::new(bytes)).expect("the host sends what the contract defines")
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut out = Encoder::new(Vec::with_capacity(64));
        write(&mut out, self).expect("writing to memory can't fail");
        out.into_writer()
    }
}

fn read(input: &mut Decoder<'_>) -> Option<Value> {
    Some(match input.datatype().ok()? {
        Type::Null => input.null().map(|()| Value::Null).ok()?,
        Type::Bool => input.bool().ok()?.into(),
        Type::F16 | Type::F32 | Type::F64 => input.f64().ok()?.into(),
        Type::String => input.str().ok()?.into(),
        Type::Bytes => Value::Bytes(input.bytes().ok()?.into()),
        Type::Array | Type::ArrayIndef => {
            let mut left = input.array().ok()?;
            let mut items = Vec::with_capacity(left.unwrap_or(0) as usize);
            while has_next(input, &mut left)? {
                items.push(read(input)?);
            }
            Value::List(items)
        }
        Type::Map | Type::MapIndef => {
            let mut left = input.map().ok()?;
            let mut map = Map::with_capacity(left.unwrap_or(0) as usize);
            while has_next(input, &mut left)? {
                map.insert(read(input)?, read(input)?);
            }
            Value::Map(map)
        }
        Type::Tag => read_tagged(input)?,
        _ => Value::Int(input.int().ok()?.into()),
    })
}

fn has_next(input: &mut Decoder<'_>, left: &mut Option<u64>) -> Option<bool> {
    match left {
        Some(0) => return Some(false),
        Some(count) => *count -= 1,
        None if input.datatype().ok()? == Type::Break => {
            input.set_position(input.position() + 1);
            return Some(false);
        }
        None => {}
    }
    Some(true)
}

fn read_tagged(input: &mut Decoder<'_>) -> Option<Value> {
    Some(match (input.tag().ok()?.as_u64(), read(input)?) {
        (DATE | DATE_TIME, Value::Str(text)) => Value::Timestamp(text),
        (sign @ (BIG_POSITIVE | BIG_NEGATIVE), Value::Bytes(bytes)) => {
            Value::from_bignum(sign == BIG_NEGATIVE, &bytes)?
        }
        (UNDEFINED, Value::Str(reason)) => Marker::Undefined(reason).into(),
        (FAILED, Value::Str(reason)) => Marker::Failed(reason).into(),
        (OMIT, _) => Value::Omit,
        (MAPPING, Value::List(parts)) => {
            let handle = parts.first()?.as_int()?.try_into().ok()?;
            LazyMap { handle, type_name: parts.get(1)?.as_str()?.to_owned() }.into()
        }
        _ => return None,
    })
}

type Written = Result<(), minicbor::encode::Error<Infallible>>;

fn write(out: &mut Encoder<Vec<u8>>, value: &Value) -> Written {
    let mut tagged = |tag, text| out.tag(Tag::new(tag))?.str(text)?.ok();
    match value {
        Value::Timestamp(text) => tagged(if text.contains('T') { DATE_TIME } else { DATE }, text),
        Value::Marker(Marker::Undefined(reason)) => tagged(UNDEFINED, reason),
        Value::Marker(Marker::Failed(reason)) => tagged(FAILED, reason),
        Value::Null => out.null()?.ok(),
        Value::Bool(flag) => out.bool(*flag)?.ok(),
        Value::Int(number) => write_integer(out, *number),
        Value::Huge(number) => {
            let tag = if number.is_negative() { BIG_NEGATIVE } else { BIG_POSITIVE };
            out.tag(Tag::new(tag))?.bytes(&number.to_bignum())?.ok()
        }
        Value::Float(number) => out.f64(*number)?.ok(),
        Value::Str(text) => out.str(text)?.ok(),
        Value::Bytes(bytes) => out.bytes(bytes)?.ok(),
        Value::List(items) => {
            out.array(items.len() as u64)?;
            items.iter().try_for_each(|item| write(out, item))
        }
        Value::Map(map) => {
            out.map(map.len() as u64)?;
            map.iter().try_for_each(|(key, value)| write(out, key).and_then(|()| write(out, value)))
        }
        Value::Lazy(lazy) => {
            out.tag(Tag::new(MAPPING))?.array(2)?.u32(lazy.handle)?.str(&lazy.type_name)?.ok()
        }
        Value::Omit => out.tag(Tag::new(OMIT))?.null()?.ok(),
    }
}

fn write_integer(out: &mut Encoder<Vec<u8>>, number: i128) -> Written {
    if let Ok(small) = Int::try_from(number) {
        return out.int(small)?.ok();
    }
    let (tag, magnitude) = if number < 0 { (BIG_NEGATIVE, !number) } else { (BIG_POSITIVE, number) };
    let padding = magnitude.leading_zeros() as usize / 8;
    out.tag(Tag::new(tag))?.bytes(&magnitude.to_be_bytes()[padding..])?.ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map;

    #[test]
    fn every_kind_of_value_survives() {
        let value = Value::from([
            Value::Null,
            Value::Omit,
            Value::from([i128::MIN, -1, 1 << 64, i128::MAX]),
            u128::MAX.into(),
            Value::parse_integer("-340282366920938463463374607431768211456").unwrap(),
            Value::parse_integer(&"9".repeat(100)).unwrap(),
            Value::Bytes(vec![0xff]),
            Value::Timestamp("2020-01-02".into()),
            map! { 1 => 1.5, "on" => true }.into(),
            LazyMap { handle: 3, type_name: "HostVars".into() }.into(),
            Value::undefined("gone"),
            Marker::Failed("broken".into()).into(),
        ]);
        assert_eq!(Value::decode(&value.encode()), value);
    }

    #[test]
    fn indefinite_lengths_are_read() {
        assert_eq!(Value::decode(b"\xbf\x61a\x9f\x01\xff\xff"), map! { "a" => [1] }.into());
    }
}
