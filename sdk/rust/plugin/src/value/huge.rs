//! Integers beyond 128 bits. Plugins only print them and pass them on, so none links a library for them.

use crate::Value;

/// An integer in decimal. [`Value::parse_integer`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HugeInt(String);

impl Value {
    /// Reads decimal digits, with an optional minus.
    pub fn parse_integer(text: &str) -> Option<Self> {
        let (sign, digits) = text.split_at(text.starts_with('-').into());
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        let huge = || Self::Huge(HugeInt([sign, digits.trim_start_matches('0')].concat()));
        is_number.then(|| text.parse().map_or_else(|_| huge(), Self::Int))
    }

    /// From CBOR's form, in which the bytes of a negative number hold one less than its size.
    pub(super) fn from_bignum(is_negative: bool, bytes: &[u8]) -> Option<Self> {
        let digits = rebase(bytes.iter().copied(), 256, 10, is_negative.into());
        let digits = String::from_iter(digits.into_iter().map(|digit| char::from(b'0' + digit)));
        Self::parse_integer(&format!("{}0{digits}", if is_negative { "-" } else { "" }))
    }
}

impl HugeInt {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_negative(&self) -> bool {
        self.0.starts_with('-')
    }

    /// The bytes of its size, the highest first.
    pub fn magnitude(&self) -> Vec<u8> {
        self.bytes(0)
    }

    pub(super) fn to_bignum(&self) -> Vec<u8> {
        self.bytes(-i32::from(self.is_negative()))
    }

    fn bytes(&self, offset: i32) -> Vec<u8> {
        rebase(self.0.trim_start_matches('-').bytes().map(|digit| digit - b'0'), 10, 256, offset)
    }
}

impl From<u128> for Value {
    fn from(number: u128) -> Self {
        i128::try_from(number).map_or_else(|_| Self::Huge(HugeInt(number.to_string())), Self::Int)
    }
}

/// The digits of the number plus `offset` in another base. The highest digit is first in both.
fn rebase(digits: impl Iterator<Item = u8>, from: i32, to: i32, offset: i32) -> Vec<u8> {
    let mut result = Vec::<u8>::new();
    for (factor, mut carry) in digits.map(|digit| (from, i32::from(digit))).chain([(1, offset)]) {
        for place in &mut result {
            let sum = i32::from(*place) * factor + carry;
            (*place, carry) = (sum.rem_euclid(to) as u8, sum.div_euclid(to));
        }
        while carry > 0 {
            result.push((carry % to) as u8);
            carry /= to;
        }
    }
    result.reverse();
    result
}
