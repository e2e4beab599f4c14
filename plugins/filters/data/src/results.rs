//! Tests of what `register` stored.

use drover_sdk::{Map, Result, Value, bail, log};

pub fn failed(result: Value) -> Result<bool> {
    Ok(keys(result, "failed")?.is_set("failed"))
}

pub fn success(result: Value) -> Result<bool> {
    Ok(!failed(result)?)
}

pub fn skipped(result: Value) -> Result<bool> {
    Ok(keys(result, "skipped")?.is_set("skipped"))
}

pub fn unreachable(result: Value) -> Result<bool> {
    Ok(keys(result, "unreachable")?.is_set("unreachable"))
}

pub fn reachable(result: Value) -> Result<bool> {
    Ok(!unreachable(result)?)
}

pub fn changed(result: Value) -> Result<bool> {
    let result = keys(result, "changed")?;
    Ok(match (result.get("changed"), result.get("results")) {
        (Some(changed), _) => changed.is_truthy(),
        (None, Some(Value::List(items))) => {
            items.iter().filter_map(Value::as_map).any(|item| item.is_set("changed"))
        }
        _ => false,
    })
}

pub fn timedout(result: Value) -> Result<bool> {
    match keys(result, "timedout")?.remove("timedout").filter(Value::is_truthy) {
        Some(details) => Ok(details.into_map()?.is_set("period")),
        None => Ok(false),
    }
}

pub fn started(result: Value) -> Result<bool> {
    has_reached(result, "started")
}

pub fn finished(result: Value) -> Result<bool> {
    has_reached(result, "finished")
}

fn has_reached(result: Value, stage: &str) -> Result<bool> {
    let reached = keys(result, stage)?.get(stage).map(Value::is_truthy);
    if reached.is_none() {
        log::warning(&format!("The '{stage}' test expects an async task, but a non-async task was tested"));
    }
    Ok(reached.unwrap_or(true))
}

fn keys(result: Value, test: &str) -> Result<Map> {
    if !result.is_mapping() {
        bail!("The '{test}' test expects a dictionary");
    }
    result.into_map()
}
