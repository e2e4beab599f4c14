//! A module's result, out of all that it printed.

use drover_sdk::process::Output;
use drover_sdk::{ModuleResult, Result, Value, error, log};
use serde_json::Map;

const MASK: &str = "$REDACTED$";

pub fn read(output: &Output) -> Result<ModuleResult> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let (mut result, junk) = parse(&stdout).map_err(|reason| {
        error!("Module result deserialization failed: {reason}")
            .with("module_stdout", &*stdout)
            .with("module_stderr", &*String::from_utf8_lossy(&output.stderr))
            .with("rc", output.status)
    })?;
    result.shift_remove("_missing_library");
    let secrets: Vec<String> =
        serde_json::from_value(result.shift_remove("_secrets").unwrap_or_default()).unwrap_or_default();
    let unmasked =
        Vec::from_iter(secrets.into_iter().filter(|secret| !secret.is_empty() && !log::hide(secret)));
    let mut answer = ModuleResult::new();
    for (key, mut value) in result {
        mask(&mut value, &unmasked);
        answer = answer.with(key.as_str(), serde_json::from_value::<Value>(value)?);
    }
    Ok(if junk.is_empty() {
        answer
    } else {
        answer.warning(format!("Module invocation had junk after the JSON data: {junk}"))
    })
}

/// The object that starts a line, and what follows it.
fn parse(stdout: &str) -> std::result::Result<(Map<String, serde_json::Value>, &str), String> {
    let noise = stdout.split_inclusive('\n').take_while(|line| !line.trim_start().starts_with('{'));
    let text = &stdout[noise.map(str::len).sum()..];
    let mut documents = serde_json::Deserializer::from_str(text).into_iter();
    let result = documents.next().ok_or("No start of json char found")?.map_err(|error| error.to_string())?;
    Ok((result, text[documents.byte_offset()..].trim()))
}

fn mask(value: &mut serde_json::Value, secrets: &[String]) {
    match value {
        serde_json::Value::String(text) => {
            secrets.iter().for_each(|secret| *text = text.replace(secret, MASK))
        }
        serde_json::Value::Array(items) => items.iter_mut().for_each(|item| mask(item, secrets)),
        serde_json::Value::Object(map) => map.values_mut().for_each(|item| mask(item, secrets)),
        _ => {}
    }
}
