use std::cmp::Ordering;

use drover_sdk::{Context, Result, Value, bail, error};

pub fn compare(
    value: Value,
    other: Value,
    operator: String,
    strict: Value,
    kind: Option<String>,
) -> Result<bool> {
    if !strict.is_null() && kind.is_some() {
        bail!("Cannot specify both 'strict' and 'version_type'");
    } else if !value.is_truthy() {
        bail!("Input version value cannot be empty");
    } else if !other.is_truthy() {
        bail!("Version parameter to compare against cannot be empty");
    }
    let holds = match operator.as_str() {
        "==" | "=" | "eq" => Ordering::is_eq,
        "!=" | "<>" | "ne" => Ordering::is_ne,
        "<" | "lt" => Ordering::is_lt,
        "<=" | "le" => Ordering::is_le,
        ">" | "gt" => Ordering::is_gt,
        ">=" | "ge" => Ordering::is_ge,
        _ => return Err(error!("Invalid operator type ({operator}).").hint("use ==, !=, <, <=, > or >=")),
    };
    let (left, right) = (value.into_text()?, other.into_text()?);
    let order = match kind.as_deref().unwrap_or(if strict.is_truthy() { "strict" } else { "loose" }) {
        "loose" | "" => loose(&left).compare(&loose(&right)),
        "strict" => strictly(&left).and_then(|left| Ok(left.cmp(&strictly(&right)?))),
        "semver" | "semantic" => semantic(&left, &right),
        "pep440" => pep440(&left, &right),
        other => {
            return Err(error!("Invalid version type ({other}).").hint("use loose, strict, semver or pep440"));
        }
    };
    Ok(holds(order.with_context(|| format!("Version comparison of '{left}' and '{right}' failed"))?))
}

/// Runs of digits, of small letters, and of anything else but dots.
fn loose(version: &str) -> Value {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_lowercase());
    let runs = version.split('.').flat_map(|part| part.as_bytes().chunk_by(move |a, b| class(a) == class(b)));
    runs.map(String::from_utf8_lossy)
        .map(|run| Value::parse_integer(&run).unwrap_or_else(|| run.into()))
        .collect()
}

/// `1.2`, `1.2.3` or `1.2b4`. A release comes after its `a` and its `b`.
fn strictly(version: &str) -> Result<([i128; 3], char, i128)> {
    let number = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with(['+', '-']));
    let read = || {
        let (release, stage, serial) = match version.split_once(['a', 'b']) {
            Some((release, serial)) => (release, version[release.len()..].chars().next()?, number(serial)?),
            None => (version, 'z', 0),
        };
        match release.split('.').map(number).collect::<Option<Vec<_>>>()?[..] {
            [major, minor] => Some(([major, minor, 0], stage, serial)),
            [major, minor, patch] => Some(([major, minor, patch], stage, serial)),
            _ => None,
        }
    };
    read().with_context(|| format!("invalid version number '{version}'"))
}

fn semantic(left: &str, right: &str) -> Result<Ordering> {
    Ok(semver::Version::parse(left)?.cmp_precedence(&right.parse()?))
}

fn pep440(left: &str, right: &str) -> Result<Ordering> {
    Ok(left.parse::<pep440_rs::Version>()?.cmp(&right.parse()?))
}
