//! Integers of any size that Python would print.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::Value;

/// Python refuses to read or print more decimal digits than this.
const MOST_DIGITS: usize = 4300;

/// Enough for that many digits in hexadecimal.
pub const MOST_INTEGER_BITS: u64 = 4 * MOST_DIGITS as u64;

impl Value {
    /// Nothing if it is over the limit.
    pub fn integer(number: BigInt) -> Option<Self> {
        match i128::try_from(&number) {
            Ok(small) => Some(Self::Int(small)),
            Err(_) => (number.bits() <= MOST_INTEGER_BITS).then(|| Self::Huge(Arc::new(number))),
        }
    }

    /// Reads digits, with an optional sign.
    pub fn parse_integer(text: &str, radix: u32) -> Option<Self> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        if digits.len() > MOST_DIGITS || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return None;
        }
        let small = i128::from_str_radix(text, radix).map(Self::Int);
        small.ok().or_else(|| Self::integer(BigInt::parse_bytes(text.as_bytes(), radix)?))
    }
}
