use drover_value::Value;
use num_bigint::BigInt;
use num_integer::Integer;

use super::selection::Path;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::{Arithmetic, Duration, List, Object, check_count, overflow};
use drover_pytext::is_space;

fn number(input: &Object) -> Result<f64> {
    input.float().ok_or_else(|| input.refuse("must be a number, not '{}'"))?
}

pub fn abs(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    if let Object::Duration(duration) = input {
        return Duration::checked(duration.0.abs());
    }
    match input.whole() {
        Some(whole) => Object::integer(whole.into_parts().1.into()),
        None => Ok(number(&input)?.abs().into()),
    }
}

/// Without the underscores that Python allows between two digits.
fn without_separators(text: &str, radix: u32) -> Option<String> {
    let is_digit = |digit: char| digit.is_digit(radix);
    let is_between_digits = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(is_between_digits).then(|| text.replace('_', ""))
}

/// Python's `float()`.
fn to_float(input: &Object) -> Result<Option<f64>> {
    Ok(match input {
        Object::Blank => fail!("the inline `if` has no `else`"),
        Object::Str(text) | Object::Markup(text) => {
            without_separators(text.trim_matches(is_space), 10).and_then(|text| text.parse().ok())
        }
        other => other.float().transpose()?,
    })
}

/// Python's `int(text, base)`.
fn parse_integer(text: &str, base: i64) -> Option<Result<Object>> {
    let text = text.trim_matches(is_space).to_ascii_lowercase();
    let (sign, digits) = text.split_at(text.starts_with(['+', '-']).into());
    let prefixed =
        [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().filter(|(_, radix)| base == 0 || base == *radix);
    let prefixed = prefixed.filter_map(|(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix))).next();
    let (digits, radix) = match prefixed {
        Some((digits, radix)) => (digits.strip_prefix('_').unwrap_or(digits), radix),
        None => (digits, if base == 0 { 10 } else { base }),
    };
    let radix = u32::try_from(radix).ok().filter(|radix| (2..=36).contains(radix))?;
    let digits = without_separators(digits, radix)
        .filter(|digits| !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)))?;
    let number = Value::parse_integer(&format!("{sign}{digits}"), radix).ok_or_else(overflow);
    Some(number.map(|number| Object::read(&number, None)))
}

pub fn int(input: Object, arguments: Arguments) -> Result<Object> {
    let [default, base] = arguments.bind(["default", "base"])?;
    let base = base.integer()?.unwrap_or(10);
    if let Object::Int(_) | Object::Huge(_) = input {
        return Ok(input);
    }
    if let Some(exact) = input.as_text().and_then(|text| parse_integer(text, base)) {
        return exact;
    }
    match to_float(&input)?.and_then(|number| Object::Float(number).truncated()?.ok()) {
        Some(number) => Object::integer(number),
        None => Ok(default.value.unwrap_or(Object::Int(0))),
    }
}

pub fn float(input: Object, arguments: Arguments) -> Result<Object> {
    let [default] = arguments.bind(["default"])?;
    Ok(to_float(&input)?.map(Object::Float).or(default.value).unwrap_or(Object::Float(0.0)))
}

pub fn round(input: Object, arguments: Arguments) -> Result<Object> {
    let [precision, method] = arguments.bind(["precision", "method"])?;
    let precision = precision.integer()?.unwrap_or(0).clamp(-308, 308) as i32;
    let directed = |direct: fn(f64) -> f64| {
        let scale = 10f64.powf(precision.into());
        // Python passes through an integer, which has no negative zero.
        Ok(((direct(number(&input)? * scale) + 0.0) / scale).into())
    };
    match (method.text()?.as_deref(), input.whole()) {
        (Some("ceil"), _) => directed(f64::ceil),
        (Some("floor"), _) => directed(f64::floor),
        (None | Some("common"), Some(whole)) => Object::integer(round_integer(&whole, precision)),
        (None | Some("common"), None) => Ok(round_float(number(&input)?, precision).into()),
        _ => fail!("method must be common, ceil or floor"),
    }
}

fn round_integer(number: &BigInt, precision: i32) -> BigInt {
    let unit = BigInt::from(10).pow(precision.min(0).unsigned_abs());
    let (units, rest) = number.div_mod_floor(&unit);
    let rounds_up = (rest * 2, units.is_odd()) > (unit.clone(), false);
    (units + u8::from(rounds_up)) * unit
}

/// Printing rounds the exact value, half to even, as Python does. Scaling first would not.
fn round_float(number: f64, precision: i32) -> f64 {
    match usize::try_from(precision) {
        Ok(digits) => format!("{number:.digits$}").parse().unwrap_or(number),
        Err(_) => (number / 10f64.powi(-precision)).round_ties_even() * 10f64.powi(-precision),
    }
}

pub fn sum(input: Object, arguments: Arguments) -> Result<Object> {
    let [attribute, start] = arguments.bind(["attribute", "start"])?;
    let (path, start) = (Path::new(attribute.given()), start.value.unwrap_or(Object::Int(0)));
    let terms = input.items()?.iter().map(|item| path.follow(item)).collect::<Result<Vec<_>>>()?;
    match &start {
        Object::Str(_) | Object::Markup(_) => Err(Marker::error("can't sum strings").hint("use `| join`")),
        Object::List(first) => sum_lists(first, &terms),
        _ => sum_numbers(start, &terms),
    }
}

fn sum_lists(first: &List, terms: &[Object]) -> Result<Object> {
    let mut slots = first.slots();
    for term in terms {
        let Object::List(list) = term else {
            return Err(term.refuse("can only add a list to a list, not '{}'"));
        };
        slots.extend(list.slots());
        check_count(slots.len())?;
    }
    Ok(List::new(slots).into())
}

/// Like Python, keeps what each addition of floats rounds away, and adds that at the end.
fn sum_numbers(mut total: Object, terms: &[Object]) -> Result<Object> {
    let mut lost = 0.0;
    for term in terms {
        if let (Object::Float(a), Object::Float(b)) = (&total, term) {
            lost += if a.abs() >= b.abs() { (a - (a + b)) + b } else { (b - (a + b)) + a };
        }
        total = Arithmetic::Add.apply(&total, term)?;
    }
    Ok(match total {
        Object::Float(total) if lost.is_finite() => (total + lost).into(),
        total => total,
    })
}

pub fn file_size(input: Object, arguments: Arguments) -> Result<Object> {
    let [binary] = arguments.bind(["binary"])?;
    let bytes = to_float(&input)?.ok_or_else(|| input.refuse("can't read this '{}' as a number"))?;
    let (base, prefixes, suffix) =
        if binary.flag(false)? { (1024f64, "KMGTPEZY", "iB") } else { (1000f64, "kMGTPEZY", "B") };
    if bytes < base {
        return Ok(if bytes == 1.0 {
            "1 Byte".into()
        } else {
            format!("{} Bytes", Object::Float(bytes).truncated().transpose()?.unwrap_or_default()).into()
        });
    }
    let fitting = prefixes.chars().zip(2..).find(|(_, power)| bytes < base.powi(*power));
    let (prefix, power) = fitting.unwrap_or(('Y', 9));
    Ok(format!("{:.1} {prefix}{suffix}", base * bytes / base.powi(power)).into())
}
