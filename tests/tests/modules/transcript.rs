//! The form of `expected.txt`.

use fancy_regex::Regex;
use libtest_mimic::Failed;
use serde_json::Value;

use crate::steps::{Case, Step, key};

/// Advice in the engine's own words, and what it derives from other keys.
const NEVER_COMPARED: [&str; 6] =
    ["deprecations", "exception", "invocation", "stderr_lines", "stdout_lines", "warnings"];

const COMPARED_ON_FAILURE: [&str; 3] = ["changed", "failed", "rc"];

/// A line for each run, and below it the files, where they differ from those last shown.
pub fn write(case: &Case, results: &Value) -> Result<String, Failed> {
    let masks: Vec<_> = case.mask.iter().map(|pattern| Regex::new(pattern)).collect::<Result<_, _>>()?;
    let mask =
        |text: &str| masks.iter().fold(text.to_owned(), |text, mask| mask.replace_all(&text, "…").into());
    let (mut text, mut last_files) = (String::new(), None);
    for (number, step) in case.steps.iter().enumerate() {
        text += &format!("# {}\n", step.name);
        for run in step.runs() {
            let mut result = results[key(number, run)].clone();
            if step.fails.is_some() != (result["failed"] == true)
                && *run == "first"
                && result.get("failed").is_some()
            {
                return Err(format!(
                    "'{}' must have `fails` if, and only if, it fails: {result:#}",
                    step.name
                )
                .into());
            }
            reduce(&mut result, case, step, &mask);
            text += &format!("{run}: {result}\n");
            let files = results[key(number, run) + "_files"].as_str().map(mask);
            if let Some(files) = files.filter(|files| last_files.as_ref() != Some(files)) {
                text.extend(files.split('\n').map(|line| format!("  |{}\n", line.replace('\r', "\\r"))));
                last_files = Some(files);
            }
        }
    }
    Ok(text)
}

fn reduce(result: &mut Value, case: &Case, step: &Step, mask: &dyn Fn(&str) -> String) {
    if let (Some(keys), Some(fields)) = (&step.fails, result.as_object_mut()) {
        fields.retain(|key, _| keys.contains(key) || COMPARED_ON_FAILURE.contains(&key.as_str()));
    }
    let ignored = case.ignore.iter().chain(&step.ignore).map(String::as_str).chain(NEVER_COMPARED);
    prune(result, &Vec::from_iter(ignored), mask);
    result.sort_all_objects();
}

fn prune(value: &mut Value, ignored: &[&str], mask: &dyn Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = mask(text),
        Value::Array(items) => items.iter_mut().for_each(|item| prune(item, ignored, mask)),
        Value::Object(fields) => {
            fields.retain(|key, _| !ignored.contains(&key.as_str()));
            fields.values_mut().for_each(|field| prune(field, ignored, mask));
        }
        _ => {}
    }
}
