//! Python's equality, under which `1`, `1.0` and `true` are one key.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::Equivalent;

use crate::Value;
use crate::value::whole;

fn exact_integer(value: &Value) -> Option<i128> {
    match value {
        Value::Bool(flag) => Some(i128::from(*flag)),
        Value::Int(number) => Some(*number),
        Value::Float(number) => whole(*number),
        _ => None,
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) | (Self::Omit, Self::Omit) => true,
            // Unlike in Python, NaN equals itself, or it could not be found again as a key.
            (Self::Float(a), Self::Float(b)) => a == b || a.to_bits() == b.to_bits(),
            (Self::Str(a), Self::Str(b)) => a == b,
            (Self::Huge(a), Self::Huge(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::Timestamp(a), Self::Timestamp(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            (Self::Lazy(a), Self::Lazy(b)) => Arc::ptr_eq(a, b),
            (Self::Fault(a), Self::Fault(b)) => Arc::ptr_eq(a, b),
            _ => exact_integer(self).is_some_and(|a| Some(a) == exact_integer(other)),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match (self, exact_integer(self)) {
            (_, Some(number)) => number.hash(state),
            (Self::Str(text), _) => text.as_str().hash(state),
            (Self::Float(number), _) => number.to_bits().hash(state),
            (Self::Huge(number), _) => number.hash(state),
            (Self::Bytes(bytes), _) => bytes.hash(state),
            (Self::Timestamp(stamp), _) => stamp.hash(state),
            (Self::List(items), _) => items.hash(state),
            _ => std::mem::discriminant(self).hash(state),
        }
    }
}

impl Equivalent<Value> for str {
    fn equivalent(&self, key: &Value) -> bool {
        key.as_str() == Some(self)
    }
}
