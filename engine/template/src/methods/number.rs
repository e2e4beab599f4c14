//! The methods of numbers. Jinja has no bitwise operators, so Ansible allows those methods.

use drover_value::MOST_INTEGER_BITS;
use num_bigint::BigInt;

use super::{Methods, bind};
use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::object::Object;

const INTEGER: Methods<BigInt> = &[
    ("bit_length", |number, arguments| arguments.none().and(Ok(Object::Int(number.bits().into())))),
    ("bit_count", |number, arguments| {
        arguments.none().and(Ok(Object::Int(number.magnitude().count_ones().into())))
    }),
    ("is_integer", |_, arguments| arguments.none().and(Ok(true.into()))),
    ("__and__", |number, arguments| Object::integer(number & operand(arguments)?)),
    ("__or__", |number, arguments| Object::integer(number | operand(arguments)?)),
    ("__xor__", |number, arguments| Object::integer(number ^ operand(arguments)?)),
    ("__rshift__", |number, arguments| Object::integer(number >> places(arguments)?)),
    ("__lshift__", |number, arguments| Object::integer(number << places(arguments)?)),
];

const FLOAT: Methods<f64> =
    &[("is_integer", |number, arguments| arguments.none().and(Ok((number.fract() == 0.0).into())))];

pub fn find(number: &Object, name: &str) -> Option<Object> {
    match (number, name) {
        (Object::Float(_), "real") => Some(number.clone()),
        (Object::Float(_), "imag") => Some(0.0.into()),
        (Object::Float(float), _) => bind(FLOAT, float, name),
        (_, "real" | "numerator") => Object::integer(number.whole()?).ok(),
        (_, "imag" | "denominator") => number.whole().map(|_| Object::Int((name != "imag").into())),
        _ => bind(INTEGER, &number.whole()?, name),
    }
}

fn operand(arguments: Arguments) -> Result<BigInt> {
    let other = arguments.one("other")?;
    other.whole().ok_or_else(|| other.refuse("must be int, not '{}'"))
}

/// Any more than the limit on integers gives the same.
fn places(arguments: Arguments) -> Result<u64> {
    match arguments.one("other")?.index()? {
        ..0 => fail!("negative shift count"),
        places => Ok(places.unsigned_abs().min(MOST_INTEGER_BITS + 1)),
    }
}
