#[macro_use]
extern crate drover_sdk;

use drover_sdk::{Result, Value};

const UNITS: [(char, u64); 5] = [('w', 604_800), ('d', 86_400), ('h', 3600), ('m', 60), ('s', 1)];

/// Each unit may come once, and the larger ones first.
fn parse(value: &Value) -> Option<u64> {
    let text = value.to_string();
    let (mut rest, mut total) = (text.trim(), None);
    for (unit, size) in UNITS {
        if let Some((count, after)) = rest.split_once(unit) {
            let part = count.parse::<u64>().ok()?.checked_mul(size)?;
            (rest, total) = (after.trim_start(), Some(part.checked_add(total.unwrap_or(0))?));
        }
    }
    match total {
        Some(total) => rest.is_empty().then_some(total),
        None => rest.parse().ok(),
    }
}

fn seconds(value: Value) -> Result<u64> {
    parse(&value).ok_or_else(|| error!("{value:?} is not a period").hint("write it as in '1h30m' or '90s'"))
}

fn is_period(value: Value) -> Result<bool> {
    Ok(parse(&value).is_some())
}

export! {
    manifest: "plugin.toml",
    filters: { "seconds" => seconds(value) },
    tests: { "period" => is_period(value) },
}
