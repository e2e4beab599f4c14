//! Python's arithmetic.

use super::{Duration, List, Object, check_count, check_size, overflow};
use crate::filters::escaped;
use crate::format;
use crate::marker::{Marker, Result, fail};

#[derive(Clone, Copy)]
pub enum Number {
    Int(i128),
    Float(f64),
}

impl Number {
    pub fn float(self) -> f64 {
        match self {
            Self::Int(number) => number as f64,
            Self::Float(number) => number,
        }
    }

    /// Python's `int()`.
    pub fn truncate(self) -> Result<i128> {
        match self {
            Self::Int(number) => Ok(number),
            Self::Float(number) if number.abs() < i128::MAX as f64 => Ok(number as i128),
            Self::Float(number) if number.is_finite() => Err(overflow()),
            Self::Float(number) => fail!("cannot convert float {number} to integer"),
        }
    }
}

impl Object {
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Bool(flag) => Some(Number::Int((*flag).into())),
            Self::Int(number) => Some(Number::Int(*number)),
            Self::Float(number) => Some(Number::Float(*number)),
            _ => None,
        }
    }

    pub fn negate(&self) -> Result<Self> {
        match (self, self.number()) {
            (Self::Huge(_), _) | (_, Some(Number::Int(_))) => Arithmetic::Subtract.apply(&Self::Int(0), self),
            (_, Some(Number::Float(number))) => Ok(Self::Float(-number)),
            (Self::Duration(duration), _) => Duration::checked(-duration.0),
            _ => Err(self.refuse("bad operand type for unary -: '{}'")),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

impl Arithmetic {
    pub fn apply(self, left: &Object, right: &Object) -> Result<Object> {
        left.check_defined()?;
        right.check_defined()?;
        let result = match (left.number(), right.number()) {
            (Some(Number::Int(left)), Some(Number::Int(right))) => Some(self.integers(left, right)),
            (Some(left), Some(right)) => Some(self.floats(left.float(), right.float()).map(Object::Float)),
            _ => match (left.whole().zip(right.whole()), left.float().zip(right.float())) {
                (Some((left, right)), _) => Some(self.huge(&left, &right)),
                (_, Some((left, right))) => Some(self.floats(left?, right?).map(Object::Float)),
                _ => self.sequences(left, right).or_else(|| self.times(left, right)),
            },
        };
        result.unwrap_or_else(|| Err(self.unsupported(left, right)))
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**"][self as usize]
    }

    fn unsupported(self, left: &Object, right: &Object) -> Marker {
        let symbol = self.symbol();
        let types = format!("'{}' and '{}'", left.type_name(), right.type_name());
        let error = Marker::error(format!("unsupported operand type(s) for {symbol}: {types}"));
        match (left.as_text().or(right.as_text()), left.number().or(right.number())) {
            (Some(_), Some(_)) => error.hint("join text with `~`, or make it a number with `| int`"),
            _ => error,
        }
    }

    fn integers(self, left: i128, right: i128) -> Result<Object> {
        // Python's quotient rounds down, so its remainder has the divisor's sign.
        let rounds_down = |remainder: i128| remainder != 0 && (remainder < 0) != (right < 0);
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::FloorDivide | Self::Modulo if right == 0 => fail!("integer division or modulo by zero"),
            Self::FloorDivide => {
                left.checked_rem(right).map(|rest| left / right - i128::from(rounds_down(rest)))
            }
            Self::Modulo => {
                left.checked_rem(right).map(|rest| if rounds_down(rest) { rest + right } else { rest })
            }
            Self::Power if right >= 0 => u32::try_from(right).ok().and_then(|power| left.checked_pow(power)),
            Self::Divide if left.unsigned_abs().max(right.unsigned_abs()) > 1 << f64::MANTISSA_DIGITS => None,
            Self::Power | Self::Divide => return self.floats(left as f64, right as f64).map(Object::Float),
        };
        result.map_or_else(|| self.huge(&left.into(), &right.into()), |number| Ok(Object::Int(number)))
    }

    pub(super) fn floats(self, left: f64, right: f64) -> Result<f64> {
        let remainder = || match left % right {
            0.0 => 0.0_f64.copysign(right),
            rest if (rest < 0.0) != (right < 0.0) => rest + right,
            rest => rest,
        };
        Ok(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide | Self::FloorDivide | Self::Modulo if right == 0.0 => fail!("division by zero"),
            Self::Divide => left / right,
            Self::FloorDivide => ((left - remainder()) / right).round().copysign(left / right),
            Self::Modulo => remainder(),
            Self::Power => match left.powf(right) {
                result if result.is_finite() || !left.is_finite() || !right.is_finite() => result,
                _ => fail!("{left} ** {right} is not a finite real number"),
            },
        })
    }

    fn sequences(self, left: &Object, right: &Object) -> Option<Result<Object>> {
        match (self, left.number(), right.number()) {
            (Self::Add, ..) => join(left, right),
            (Self::Multiply, Some(Number::Int(times)), _) => repeat(right, times),
            (Self::Multiply, _, Some(Number::Int(times))) => repeat(left, times),
            (Self::Modulo, ..) => left.as_text().map(|text| format::percent(text, right).map(Object::from)),
            _ => None,
        }
    }
}

fn join(left: &Object, right: &Object) -> Option<Result<Object>> {
    Some(match (left, right) {
        (Object::Str(left), Object::Str(right)) => {
            check_size(left.len() + right.len()).map(|_| [left.as_str(), right].concat().into())
        }
        (Object::Str(_) | Object::Markup(_), Object::Str(_) | Object::Markup(_)) => {
            escaped(left).and_then(|left| Ok(Object::Markup(format!("{left}{}", escaped(right)?).into())))
        }
        (Object::Bytes(left), Object::Bytes(right)) => {
            check_size(left.len() + right.len()).map(|_| Object::Bytes([&**left, right].concat().into()))
        }
        (Object::List(left), Object::List(right)) => check_count(left.len() + right.len())
            .map(|_| List::new([left.slots(), right.slots()].concat()).into()),
        (Object::Tuple(left), Object::Tuple(right)) => check_count(left.items.len() + right.items.len())
            .map(|_| Object::tuple(left.items.iter().chain(&right.items).cloned())),
        _ => return None,
    })
}

fn repeat(sequence: &Object, times: i128) -> Option<Result<Object>> {
    fn cycled<T: Clone>(items: &[T], times: usize) -> Result<Vec<T>> {
        Ok(items.iter().cycle().take(check_count(items.len().saturating_mul(times))?).cloned().collect())
    }
    let times = usize::try_from(times.max(0)).unwrap_or(usize::MAX);
    Some(match sequence {
        Object::Str(text) | Object::Markup(text) => {
            check_size(text.len().saturating_mul(times)).map(|_| sequence.same_kind(text.repeat(times)))
        }
        Object::Bytes(bytes) => cycled(bytes, times).map(|bytes| Object::Bytes(bytes.into())),
        Object::List(list) => cycled(&list.slots(), times).map(|slots| List::new(slots).into()),
        Object::Tuple(tuple) => cycled(&tuple.items, times).map(Object::tuple),
        _ => return None,
    })
}
