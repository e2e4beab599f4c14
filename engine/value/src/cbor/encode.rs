use std::convert::Infallible;

use minicbor::Encoder;
use minicbor::data::{Int, Tag};
use num_bigint::{BigInt, Sign};

use super::{Exchange, tag};
use crate::{Map, Value};

type Written = Result<(), minicbor::encode::Error<Infallible>>;

pub(super) fn encode(value: &Value, exchange: Option<&mut Exchange>) -> Vec<u8> {
    let mut writer = Writer { out: Encoder::new(Vec::with_capacity(64)), exchange };
    writer.value(value).expect("writing to memory can't fail");
    writer.out.into_writer()
}

struct Writer<'a> {
    out: Encoder<Vec<u8>>,
    exchange: Option<&'a mut Exchange>,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value) -> Written {
        self.remember(value);
        match value {
            Value::Null => self.out.null()?.ok(),
            Value::Bool(flag) => self.out.bool(*flag)?.ok(),
            Value::Int(number) => match Int::try_from(*number) {
                Ok(small) => self.out.int(small)?.ok(),
                Err(_) => self.big_integer(&(*number).into()),
            },
            Value::Huge(number) => self.big_integer(number),
            Value::Float(number) => self.out.f64(*number)?.ok(),
            Value::Str(text) => self.out.str(text)?.ok(),
            Value::Bytes(bytes) => self.out.bytes(bytes)?.ok(),
            Value::Timestamp(stamp) if stamp.has_time() => self.tagged(tag::DATE_TIME, &stamp.0),
            Value::Timestamp(stamp) => self.tagged(tag::DATE, &stamp.0),
            Value::List(items) => {
                self.out.array(items.len() as u64)?;
                items.iter().try_for_each(|item| self.value(item))
            }
            Value::Map(map) => self.map(map),
            Value::Lazy(map) => match &mut self.exchange {
                Some(exchange) => {
                    let handle = exchange.mappings.len() as u64;
                    exchange.mappings.push(map.clone());
                    self.out.tag(Tag::new(tag::MAPPING))?.array(2)?.u64(handle)?.str(map.type_name())?.ok()
                }
                None => self.map(&map.to_map()),
            },
            Value::Omit => self.out.tag(Tag::new(tag::OMIT))?.null()?.ok(),
            Value::Fault(fault) if fault.is_undefined() => self.tagged(tag::UNDEFINED, &fault.cause.message),
            Value::Fault(fault) => self.tagged(tag::ERROR, &fault.cause.message),
        }
    }

    fn remember(&mut self, value: &Value) {
        match (value, &mut self.exchange) {
            (Value::Str(text), Some(exchange)) if text.origin().is_some() && !text.is_template() => {
                exchange.trusted.insert(text.shared().clone(), text.clone());
            }
            (Value::Fault(fault), Some(exchange)) => {
                exchange.faults.insert(fault.cause.message.clone(), fault.clone());
            }
            _ => {}
        }
    }

    fn tagged(&mut self, tag: u64, text: &str) -> Written {
        self.out.tag(Tag::new(tag))?.str(text)?.ok()
    }

    fn big_integer(&mut self, number: &BigInt) -> Written {
        let (tag, magnitude) = match number.sign() {
            Sign::Minus => (tag::BIG_NEGATIVE, !number),
            _ => (tag::BIG_POSITIVE, number.clone()),
        };
        self.out.tag(Tag::new(tag))?.bytes(&magnitude.to_bytes_be().1)?.ok()
    }

    fn map(&mut self, map: &Map) -> Written {
        self.out.map(map.len() as u64)?;
        map.iter().try_for_each(|(key, value)| {
            self.value(key)?;
            self.value(value)
        })
    }
}
