//! A module's result, out of all that it printed.

use drover_sdk::process::Output;
use drover_sdk::{Error, Map, ModuleResult, Result, Value, error, from_value, log};

const MASK: &str = "$REDACTED$";

pub fn read(output: &Output) -> Result<ModuleResult> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let (mut result, junk) = parse(&stdout).map_err(|reason| {
        error!("Module result deserialization failed: {reason}")
            .with("module_stdout", &*stdout)
            .with("module_stderr", &*String::from_utf8_lossy(&output.stderr))
            .with("rc", output.status)
    })?;
    result.remove("_missing_library");
    let secrets: Vec<String> = result.remove("_secrets").map(from_value).transpose()?.unwrap_or_default();
    let unmasked =
        Vec::from_iter(secrets.into_iter().filter(|secret| !secret.is_empty() && !log::hide(secret)));
    let answer = ModuleResult::from(masked(result.into(), &unmasked).into_map()?);
    Ok(if junk.is_empty() {
        answer
    } else {
        answer.warning(format!("Module invocation had junk after the JSON data: {junk}"))
    })
}

/// The object that starts a line, and what follows it.
fn parse(stdout: &str) -> Result<(Map, &str)> {
    let noise = stdout.split_inclusive('\n').take_while(|line| !line.trim_start().starts_with('{'));
    let text = &stdout[noise.map(str::len).sum()..];
    if text.is_empty() {
        return Err(Error::new("No start of json char found"));
    }
    let (result, junk) = drover_json::read_first(text)?;
    Ok((result.into_map()?, junk.trim()))
}

fn masked(value: Value, secrets: &[String]) -> Value {
    match value {
        Value::Str(text) => secrets.iter().fold(text, |text, secret| text.replace(secret, MASK)).into(),
        Value::List(items) => Value::List(items.into_iter().map(|item| masked(item, secrets)).collect()),
        Value::Map(map) => {
            Map::from_iter(map.into_iter().map(|(key, item)| (key, masked(item, secrets)))).into()
        }
        other => other,
    }
}
