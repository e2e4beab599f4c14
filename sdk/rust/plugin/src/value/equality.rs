//! Python's comparisons, under which `1`, `1.0` and `true` are one key.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::{Result, Value, bail};

fn exact_integer(value: &Value) -> Option<i128> {
    match value {
        Value::Float(number) => {
            (number.fract() == 0.0 && number.abs() < i128::MAX as f64).then_some(*number as i128)
        }
        other => other.as_int(),
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) | (Self::Omit, Self::Omit) => true,
            // Unlike in Python, NaN equals itself, or it could not be found again as a key.
            (Self::Float(a), Self::Float(b)) => a == b || a.to_bits() == b.to_bits(),
            (Self::Str(a), Self::Str(b)) | (Self::Timestamp(a), Self::Timestamp(b)) => a == b,
            (Self::Huge(a), Self::Huge(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            (Self::Lazy(a), Self::Lazy(b)) => a == b,
            (Self::Marker(a), Self::Marker(b)) => a == b,
            _ => exact_integer(self).is_some_and(|a| Some(a) == exact_integer(other)),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match (self, exact_integer(self)) {
            (_, Some(number)) => number.hash(state),
            (Self::Str(text) | Self::Timestamp(text), _) => text.as_str().hash(state),
            (Self::Float(number), _) => number.to_bits().hash(state),
            (Self::Huge(number), _) => number.hash(state),
            (Self::Bytes(bytes), _) => bytes.hash(state),
            (Self::List(items), _) => items.hash(state),
            (Self::Map(map), _) => map.hash(state),
            _ => std::mem::discriminant(self).hash(state),
        }
    }
}

impl Value {
    /// Orders two values as Python's `<` does, which refuses unlike types.
    pub fn compare(&self, other: &Self) -> Result<Ordering> {
        if let (Some(a), Some(b)) = (exact_integer(self), exact_integer(other)) {
            return Ok(a.cmp(&b));
        }
        if let (Self::Huge(a), Self::Huge(b)) = (self, other)
            && a.is_negative() == b.is_negative()
        {
            let by_size = (a.as_str().len(), a.as_str()).cmp(&(b.as_str().len(), b.as_str()));
            return Ok(if a.is_negative() { by_size.reverse() } else { by_size });
        }
        if let (Some(a), Some(b)) = (self.as_float(), other.as_float()) {
            return Ok(a.total_cmp(&b));
        }
        match (self, other) {
            (Self::Marker(marker), _) | (_, Self::Marker(marker)) => Err(marker.clone().into()),
            (Self::Str(a), Self::Str(b)) | (Self::Timestamp(a), Self::Timestamp(b)) => Ok(a.cmp(b)),
            (Self::Bytes(a), Self::Bytes(b)) => Ok(a.cmp(b)),
            (Self::List(a), Self::List(b)) => match a.iter().zip(b).find(|(a, b)| a != b) {
                Some((a, b)) => a.compare(b),
                None => Ok(a.len().cmp(&b.len())),
            },
            _ => bail!(
                "'<' not supported between instances of '{}' and '{}'",
                self.type_name(),
                other.type_name()
            ),
        }
    }
}
