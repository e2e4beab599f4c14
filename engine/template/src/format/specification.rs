//! Lays out one value, for either way of formatting.

use std::iter::Peekable;
use std::str::Chars;

use drover_pytext::repr_float;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::marker::{Result, fail};

/// Rust's own formatting stops here.
const LARGEST_WIDTH: usize = u16::MAX as usize - 8;

#[derive(Default)]
pub struct Specification {
    pub fill: Option<char>,
    pub align: Option<char>,
    pub sign: Option<char>,
    pub alternate: bool,
    pub zero: bool,
    pub width: usize,
    pub grouping: Option<char>,
    pub precision: Option<usize>,
    pub kind: Option<char>,
}

pub fn read_width(characters: &mut Peekable<Chars>) -> Result<usize> {
    let digits = std::iter::from_fn(|| characters.next_if(char::is_ascii_digit)?.to_digit(10));
    check_width(digits.fold(0usize, |width, digit| width.saturating_mul(10).saturating_add(digit as usize)))
}

pub fn check_width(width: usize) -> Result<usize> {
    if width > LARGEST_WIDTH {
        fail!("a width or precision is more than {LARGEST_WIDTH}");
    }
    Ok(width)
}

impl Specification {
    pub fn text(&self, text: &str) -> String {
        let text: String = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        self.pad("", &text, '<')
    }

    /// The precision is the least number of digits.
    pub fn integer(&self, number: &BigInt) -> Result<String> {
        let magnitude = number.magnitude();
        let (prefix, digits, group) = match self.kind {
            None | Some('d' | 'i' | 'u' | 'n') => ("", magnitude.to_string(), 3),
            Some('b') => ("0b", format!("{magnitude:b}"), 4),
            Some('o') => ("0o", format!("{magnitude:o}"), 4),
            Some('x') => ("0x", format!("{magnitude:x}"), 4),
            Some('X') => ("0X", format!("{magnitude:X}"), 4),
            Some('c') => match u32::try_from(number).ok().and_then(char::from_u32) {
                Some(character) => return Ok(self.pad("", &character.to_string(), '>')),
                None => fail!("{number} is not the code of a character"),
            },
            _ => return self.float(number.to_f64().unwrap_or_default()),
        };
        let digits = format!("{digits:0>width$}", width = self.precision.unwrap_or(0));
        Ok(self.number(number.is_negative(), if self.alternate { prefix } else { "" }, &digits, "", group))
    }

    pub fn float(&self, number: f64) -> Result<String> {
        let kind = self.kind.map(|kind| kind.to_ascii_lowercase());
        let magnitude = if kind == Some('%') { number.abs() * 100.0 } else { number.abs() };
        let precision = self.precision.unwrap_or(6);
        let mut text = match kind {
            Some(other) if !"efgn%".contains(other) => {
                fail!("Unknown format code '{other}' for object of type 'float'")
            }
            _ if !magnitude.is_finite() => repr_float(magnitude),
            None if self.precision.is_none() => repr_float(magnitude),
            Some('e') => self.with_point(scientific(magnitude, precision)),
            Some('f' | '%') => self.with_point(format!("{magnitude:.precision$}")),
            _ => self.general(magnitude, precision.max(1)),
        };
        text.extend(kind.filter(|kind| *kind == '%'));
        if self.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
            text.make_ascii_uppercase();
        }
        let (whole, rest) =
            text.split_at(text.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(text.len()));
        Ok(self.number(number.is_sign_negative() && !number.is_nan(), "", whole, rest, 3))
    }

    /// `g`, or no type at all, which always shows that the number is a float.
    fn general(&self, magnitude: f64, digits: usize) -> String {
        let scientific = scientific(magnitude, digits - 1);
        let exponent: i64 =
            scientific.rsplit('e').next().and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
        let text = match (-4..digits as i64 - i64::from(self.kind.is_none())).contains(&exponent) {
            true => format!("{magnitude:.*}", (digits as i64 - 1 - exponent) as usize),
            false => scientific,
        };
        if self.alternate {
            return self.with_point(text);
        }
        let (mantissa, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
        let mantissa = if mantissa.contains('.') {
            mantissa.trim_end_matches('0').trim_end_matches('.')
        } else {
            mantissa
        };
        let needs_fraction = self.kind.is_none() && exponent.is_empty() && !mantissa.contains('.');
        format!("{mantissa}{}", if needs_fraction { ".0" } else { exponent })
    }

    fn with_point(&self, mut text: String) -> String {
        if self.alternate && !text.contains('.') {
            text.insert(text.find('e').unwrap_or(text.len()), '.');
        }
        text
    }

    fn number(&self, is_negative: bool, prefix: &str, whole: &str, rest: &str, group: usize) -> String {
        let sign = if is_negative { Some('-') } else { self.sign.filter(|sign| *sign != '-') };
        let head: String = sign.into_iter().chain(prefix.chars()).collect();
        let default = if self.zero { '=' } else { '>' };
        let Some(separator) = self.grouping.filter(|_| !whole.is_empty()) else {
            return self.pad(&head, &[whole, rest].concat(), default);
        };
        // Leading zeros are grouped too.
        let pads_with_zeros = self.filler() == '0' && self.align.unwrap_or(default) == '=';
        let least = if pads_with_zeros { self.width.saturating_sub(head.len() + rest.len()) } else { 0 };
        let digits = format!("{whole:0>width$}", width = least - least.saturating_sub(1) / (group + 1));
        let groups: Vec<_> = digits.as_bytes().rchunks(group).rev().map(String::from_utf8_lossy).collect();
        self.pad(&head, &(groups.join(&separator.to_string()) + rest), default)
    }

    fn filler(&self) -> char {
        self.fill.unwrap_or(if self.zero { '0' } else { ' ' })
    }

    fn pad(&self, head: &str, body: &str, default: char) -> String {
        let missing = self.width.saturating_sub(head.len() + body.chars().count());
        let fill = |count| self.filler().to_string().repeat(count);
        match self.align.unwrap_or(default) {
            '<' => format!("{head}{body}{}", fill(missing)),
            '^' => format!("{}{head}{body}{}", fill(missing / 2), fill(missing - missing / 2)),
            '=' => format!("{head}{}{body}", fill(missing)),
            _ => format!("{}{head}{body}", fill(missing)),
        }
    }
}

fn scientific(magnitude: f64, precision: usize) -> String {
    let text = format!("{magnitude:.precision$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{mantissa}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}
