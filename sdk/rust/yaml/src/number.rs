//! YAML 1.1's numbers: with underscores, in octal after a `0`, and in base 60 with colons.

use num_bigint::BigInt;

use crate::Data;

/// Python reads no longer integer.
const MOST_DIGITS: usize = 4300;

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn has_only_digits(text: &str, radix: u32) -> bool {
    text.chars().all(|c| c == '_' || c.is_digit(radix))
}

fn is_decimal(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && has_only_digits(text, 10)
}

/// `12`, or `12:30:05`.
fn is_decimal_or_base_60(text: &str) -> bool {
    let mut parts = text.split(':');
    parts.next().is_some_and(is_decimal)
        && parts.all(|part| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']))
}

pub fn looks_like_integer(text: &str) -> bool {
    let text = unsigned(text);
    match text.as_bytes() {
        [b'0', b'b', _, ..] => has_only_digits(&text[2..], 2),
        [b'0', b'x', _, ..] => has_only_digits(&text[2..], 16),
        [b'0', ..] => has_only_digits(text, 8),
        _ => is_decimal_or_base_60(text),
    }
}

/// A float needs its point, and an exponent needs its sign: `1e3` and `1.0e3` are strings.
pub fn looks_like_float(text: &str) -> bool {
    if matches!(text, ".nan" | ".NaN" | ".NAN") || matches!(unsigned(text), ".inf" | ".Inf" | ".INF") {
        return true;
    }
    let Some((whole, rest)) = text.split_once('.') else { return false };
    let fraction = match rest.split_once(['e', 'E']) {
        Some((fraction, exponent)) if is_exponent(exponent) && !whole.contains(':') => fraction,
        _ => rest,
    };
    match whole {
        "" => is_decimal(fraction),
        _ => is_decimal_or_base_60(unsigned(whole)) && has_only_digits(fraction, 10),
    }
}

fn is_exponent(text: &str) -> bool {
    matches!(text.as_bytes(), [b'+' | b'-', _, ..]) && text[1..].bytes().all(|byte| byte.is_ascii_digit())
}

pub fn integer(text: &str) -> Option<Data> {
    let digits = unsigned(text.trim()).replace('_', "");
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', b'o', ..] => (&digits[2..], 8),
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', ..] => (&digits[..], 8),
        _ => (&digits[..], 10),
    };
    if digits.len() > MOST_DIGITS
        || !digits.split(':').all(|part| !part.is_empty() && has_only_digits(part, radix))
    {
        return None;
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let add = |sum: BigInt, part: &str| Some(sum * 60 + BigInt::parse_bytes(part.as_bytes(), radix)?);
    let number: BigInt = digits.split(':').try_fold(BigInt::ZERO, add)? * sign;
    Some(i128::try_from(&number).map_or_else(|_| Data::HugeInt(number.to_string().into()), Data::Int))
}

pub fn float(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let magnitude = match unsigned(text.trim()).replace('_', "").to_ascii_lowercase().as_str() {
        ".inf" => f64::INFINITY,
        ".nan" => f64::NAN,
        digits => {
            // From the right, as Python adds them: the order shows in the last digit.
            let add = |(sum, unit), part: &str| Some((sum + part.parse::<f64>().ok()? * unit, unit * 60.0));
            digits.rsplit(':').try_fold((0.0, 1.0), add)?.0
        }
    };
    Some(sign * magnitude)
}
