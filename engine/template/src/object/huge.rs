//! Arithmetic on integers, where an operand or the result is beyond 128 bits.

use std::cmp::Ordering;

use drover_value::{MOST_INTEGER_BITS, Value};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::{Arithmetic, Number, Object};
use crate::marker::{Marker, Result, fail};

pub fn overflow() -> Marker {
    Marker::error("an integer is too large")
}

impl Object {
    pub fn integer(number: BigInt) -> Result<Self> {
        Value::integer(number).map(|number| Self::read(&number, None)).ok_or_else(overflow)
    }

    /// An integer of any size.
    pub fn whole(&self) -> Option<BigInt> {
        match (self, self.number()) {
            (Self::Huge(number), _) => Some(BigInt::clone(number)),
            (_, Some(Number::Int(number))) => Some(number.into()),
            _ => None,
        }
    }

    /// Python's `int()` of a number.
    pub fn truncated(&self) -> Option<Result<BigInt>> {
        let Self::Float(number) = self else { return self.whole().map(Ok) };
        Some(
            BigInt::from_f64(*number)
                .ok_or_else(|| Marker::error(format!("cannot convert float {number} to integer"))),
        )
    }

    /// Python's `float()` of a number.
    pub fn float(&self) -> Option<Result<f64>> {
        let Self::Huge(number) = self else { return self.number().map(|number| Ok(number.float())) };
        let float = number.to_f64().filter(|float| float.is_finite());
        Some(float.ok_or_else(|| Marker::error("int too large to convert to float")))
    }
}

impl Arithmetic {
    pub(super) fn huge(self, left: &BigInt, right: &BigInt) -> Result<Object> {
        Object::integer(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::FloorDivide | Self::Modulo if right.is_zero() => fail!("division by zero"),
            Self::Divide => return divide(left, right).map(Object::Float),
            Self::FloorDivide => left.div_floor(right),
            Self::Modulo => left.mod_floor(right),
            Self::Power if right.is_negative() => {
                let [left, right] =
                    [left, right].map(|number| number.to_f64().filter(|float| float.is_finite()));
                return self
                    .floats(left.ok_or_else(overflow)?, right.ok_or_else(overflow)?)
                    .map(Object::Float);
            }
            // Of 0, 1 and -1, only whether the power is odd matters.
            Self::Power if left.bits() <= 1 && !right.is_zero() => {
                left.pow(if right.is_odd() { 1 } else { 2 })
            }
            Self::Power => {
                let fits =
                    |power: &u32| left.bits().saturating_sub(1) * u64::from(*power) <= MOST_INTEGER_BITS;
                left.pow(right.to_u32().filter(fits).ok_or_else(overflow)?)
            }
        })
    }
}

/// Rounds once, as Python does. The lowest bit remembers a remainder.
fn divide(left: &BigInt, right: &BigInt) -> Result<f64> {
    let shift = 66 + right.bits() as i32 - left.bits() as i32;
    let (units, rest) = (left.magnitude() << shift.max(0)).div_rem(&(right.magnitude() << (-shift).max(0)));
    let units = units.to_u128().unwrap_or_default() | u128::from(!rest.is_zero());
    let size = units as f64 * 2f64.powi(-shift / 2) * 2f64.powi(shift / 2 - shift);
    match size.is_finite() {
        true => Ok(if left.is_negative() == right.is_negative() { size } else { -size }),
        false => fail!("integer division result too large for a float"),
    }
}

/// Nothing if the other is no number, and no order if it is NaN.
pub(super) fn order(huge: &BigInt, other: &Object) -> Option<Option<Ordering>> {
    Some(match other {
        Object::Float(float) if !float.is_finite() => 0.0.partial_cmp(float),
        _ => Some(huge.cmp(&other.truncated()?.ok()?)),
    })
}
