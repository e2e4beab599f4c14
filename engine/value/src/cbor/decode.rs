use std::collections::HashSet;

use minicbor::Decoder;
use minicbor::data::Type;
use num_bigint::{BigInt, Sign};

use super::{Bounds, DecodeError, Exchange, tag};
use crate::{Diagnostic, Fault, FaultKind, Map, Timestamp, Value};

type Read<T> = Result<T, DecodeError>;

/// Without an exchange, markers and handles are refused.
pub fn decode_within(bytes: &[u8], exchange: Option<&Exchange>, bounds: Bounds) -> Read<Value> {
    let input = Decoder::new(bytes);
    let mut reader = Reader { input, exchange, bounds, items: 0, handles: HashSet::new(), repeats: 0 };
    let value = reader.value(0)?;
    if reader.input.position() < bytes.len() {
        return Err(DecodeError::TrailingBytes);
    }
    Ok(value)
}

struct Reader<'a> {
    input: Decoder<'a>,
    exchange: Option<&'a Exchange>,
    bounds: Bounds,
    items: usize,
    handles: HashSet<u32>,
    repeats: usize,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Read<Value> {
        use Type::*;
        if depth > self.bounds.depth {
            return Err(DecodeError::TooDeep(self.bounds.depth));
        }
        self.items += 1;
        if self.items > self.bounds.items {
            return Err(DecodeError::TooManyItems(self.bounds.items));
        }
        Ok(match self.input.datatype()? {
            Null => self.input.null().map(|()| Value::Null)?,
            Bool => self.input.bool()?.into(),
            U8 | U16 | U32 | U64 | I8 | I16 | I32 | I64 | Int => Value::Int(self.input.int()?.into()),
            F16 | F32 | F64 => self.input.f64()?.into(),
            String => self.text()?,
            Bytes => Value::Bytes(self.input.bytes()?.into()),
            Array | ArrayIndef => self.list(depth + 1)?,
            Map | MapIndef => self.map(depth + 1)?,
            Tag => self.tagged()?,
            other => return Err(DecodeError::UnexpectedType(other)),
        })
    }

    fn text(&mut self) -> Read<Value> {
        let text = self.input.str()?;
        let sent = self.exchange.and_then(|exchange| exchange.trusted.get(text));
        Ok(sent.map_or_else(|| text.into(), |sent| sent.clone().into()))
    }

    /// A stated length is never allocated ahead, since the sender may lie.
    fn list(&mut self, depth: usize) -> Read<Value> {
        let mut left = self.input.array()?;
        let mut items = Vec::new();
        while self.has_next(&mut left)? {
            items.push(self.value(depth)?);
        }
        Ok(items.into())
    }

    fn map(&mut self, depth: usize) -> Read<Value> {
        let mut left = self.input.map()?;
        let mut entries = Vec::new();
        while self.has_next(&mut left)? {
            if let kind @ (Type::Map | Type::MapIndef | Type::Array | Type::ArrayIndef) =
                self.input.datatype()?
            {
                return Err(DecodeError::UnexpectedType(kind));
            }
            entries.push((self.value(depth)?, self.value(depth)?));
        }
        Ok(Map::from_iter(entries).into())
    }

    fn has_next(&mut self, left: &mut Option<u64>) -> Read<bool> {
        match left {
            Some(0) => return Ok(false),
            Some(count) => *count -= 1,
            None if self.input.datatype()? == Type::Break => {
                self.input.set_position(self.input.position() + 1);
                return Ok(false);
            }
            None => {}
        }
        Ok(true)
    }

    fn tagged(&mut self) -> Read<Value> {
        Ok(match (self.input.tag()?.as_u64(), self.exchange) {
            (tag::DATE | tag::DATE_TIME, _) => Value::Timestamp(Timestamp(self.input.str()?.into())),
            (sign @ (tag::BIG_POSITIVE | tag::BIG_NEGATIVE), _) => {
                let magnitude = BigInt::from_bytes_be(Sign::Plus, self.input.bytes()?);
                let number = if sign == tag::BIG_NEGATIVE { !magnitude } else { magnitude };
                Value::integer(number).ok_or(DecodeError::IntegerTooLarge)?
            }
            (tag::UNDEFINED, Some(exchange)) => self.fault(FaultKind::Undefined, exchange)?,
            (tag::ERROR, Some(exchange)) => self.fault(FaultKind::Error, exchange)?,
            (tag::OMIT, Some(_)) => self.input.null().map(|()| Value::Omit)?,
            (tag::MAPPING, Some(exchange)) => {
                let (handle, _type_name): (u32, &str) = self.input.decode()?;
                self.repeats += usize::from(!self.handles.insert(handle));
                if self.repeats > self.bounds.repeats {
                    return Err(DecodeError::TooManyRepeats(self.bounds.repeats));
                }
                Value::Lazy(exchange.mapping(handle)?.clone())
            }
            (other, _) => return Err(DecodeError::UnexpectedTag(other)),
        })
    }

    /// A fault that was sent comes back whole, with its origin.
    fn fault(&mut self, kind: FaultKind, exchange: &Exchange) -> Read<Value> {
        let message = self.input.str()?;
        Ok(match exchange.faults.get(message) {
            Some(sent) if sent.kind == kind => Value::Fault(sent.clone()),
            _ => Fault { kind, cause: Diagnostic::new(message) }.into(),
        })
    }
}
