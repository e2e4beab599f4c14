//! The methods of numbers. Jinja has no bitwise operators, so Ansible allows those methods.

use super::{Methods, bind};
use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::object::{Number, Object, overflow};

const INTEGER: Methods<i128> = &[
    ("bit_length", |number, arguments| {
        arguments.none().and(Ok(Object::Int((128 - number.unsigned_abs().leading_zeros()).into())))
    }),
    ("bit_count", |number, arguments| {
        arguments.none().and(Ok(Object::Int(number.unsigned_abs().count_ones().into())))
    }),
    ("is_integer", |_, arguments| arguments.none().and(Ok(true.into()))),
    ("__and__", |number, arguments| Ok(Object::Int(number & operand(arguments)?))),
    ("__or__", |number, arguments| Ok(Object::Int(number | operand(arguments)?))),
    ("__xor__", |number, arguments| Ok(Object::Int(number ^ operand(arguments)?))),
    ("__rshift__", |number, arguments| Ok(Object::Int(number >> places(arguments)?))),
    ("__lshift__", |number, arguments| {
        let factor = 2i128.checked_pow(places(arguments)?);
        factor.and_then(|factor| number.checked_mul(factor)).map(Object::Int).ok_or_else(overflow)
    }),
];

const FLOAT: Methods<f64> =
    &[("is_integer", |number, arguments| arguments.none().and(Ok((number.fract() == 0.0).into())))];

pub fn find(number: Number, name: &str) -> Option<Object> {
    match (number, name) {
        (Number::Int(number), "real" | "numerator") => Some(Object::Int(number)),
        (Number::Int(_), "imag") => Some(Object::Int(0)),
        (Number::Int(_), "denominator") => Some(Object::Int(1)),
        (Number::Int(number), _) => bind(INTEGER, &number, name),
        (Number::Float(number), "real") => Some(number.into()),
        (Number::Float(_), "imag") => Some(0.0.into()),
        (Number::Float(number), _) => bind(FLOAT, &number, name),
    }
}

fn operand(arguments: Arguments) -> Result<i128> {
    let other = arguments.one("other")?;
    match other.number() {
        Some(Number::Int(number)) => Ok(number),
        _ => Err(other.refuse("must be int, not '{}'")),
    }
}

fn places(arguments: Arguments) -> Result<u32> {
    match operand(arguments)? {
        ..0 => fail!("negative shift count"),
        places => Ok(places.min(127) as u32),
    }
}
