use drover_regex::{Flags, Regex};
use drover_sdk::{Context, Result, Text, Truthy, Value, bail, from_value, vars};

use crate::compile;

pub fn at_start(text: Text, pattern: String, ignore_case: Truthy, multiline: Truthy) -> Result<bool> {
    Ok(compile(&pattern, ignore_case, multiline)?.match_start(&text)?.is_some())
}

pub fn anywhere(text: Text, pattern: String, ignore_case: Truthy, multiline: Truthy) -> Result<bool> {
    Ok(compile(&pattern, ignore_case, multiline)?.is_found(&text)?)
}

pub fn regex(
    text: Text,
    pattern: String,
    ignore_case: Truthy,
    multiline: Truthy,
    how: String,
) -> Result<bool> {
    match how.as_str() {
        "search" => anywhere(text, pattern, ignore_case, multiline),
        "match" => at_start(text, pattern, ignore_case, multiline),
        "fullmatch" => Ok(compile(&pattern, ignore_case, multiline)?.full_match(&text)?.is_some()),
        _ => bail!("Invalid match_type specified. Expected one of: search, match, fullmatch."),
    }
}

pub fn variable_names(patterns: Vec<Value>, (): ()) -> Result<Vec<String>> {
    let (names, mut matching) = (vars::names(), Vec::new());
    for pattern in patterns {
        let pattern: String = from_value(pattern).context("Invalid setting identifier")?;
        let regex = Regex::new(&pattern, Flags::NONE)
            .with_context(|| format!("Unable to use \"{pattern}\" as a search parameter"))?;
        for name in &names {
            matching.extend(regex.is_found(name)?.then(|| name.clone()));
        }
    }
    Ok(matching)
}
