use drover_regex::Regex;
use drover_sdk::{Context, Result, Text, Truthy, Value, bail, error};

use crate::compile;

pub fn replace(
    text: Text,
    pattern: String,
    replacement: String,
    ignore_case: Truthy,
    multiline: Truthy,
    limit: i32,
    wanted: usize,
) -> Result<String> {
    let regex = compile(&pattern, ignore_case, multiline)?;
    let (replaced, count) = match usize::try_from(limit) {
        Ok(limit) => regex.substitute(&replacement, &text, limit)?,
        Err(_) => (text.0.clone(), 0),
    };
    if wanted != 0 && wanted != count {
        bail!("'{pattern}' should match {wanted} times, but matches {count} times in '{}'", text.0);
    }
    Ok(replaced)
}

pub fn find_all(text: Text, pattern: String, multiline: Truthy, ignore_case: Truthy) -> Result<Value> {
    let regex = compile(&pattern, ignore_case, multiline)?;
    let describe = |found: drover_regex::Match<'_>| match regex.group_count() {
        only @ (0 | 1) => Value::from(found.group(only).unwrap_or_default()),
        _ => found.groups().map(Option::unwrap_or_default).collect(),
    };
    regex.find_all(&text).map(|found| Ok(describe(found?))).collect()
}

pub fn search(
    text: Text,
    pattern: String,
    references: Vec<String>,
    ignore_case: Truthy,
    multiline: Truthy,
) -> Result<Value> {
    if let Some(odd) = references.iter().find(|reference| !reference.starts_with('\\')) {
        return Err(error!("Unknown argument '{odd}'").hint("name a group as \\1 or \\g<name>"));
    }
    let regex = compile(&pattern, ignore_case, multiline)?;
    let Some(found) = regex.search(&text)? else { return Ok(Value::Null) };
    if references.is_empty() {
        return Ok(found.as_str().into());
    }
    let group =
        |reference| group_number(&regex, reference).with_context(|| format!("no such group: {reference}"));
    references.iter().map(|reference| Ok(found.group(group(reference)?))).collect()
}

fn group_number(regex: &Regex, reference: &str) -> Option<usize> {
    if let Some(name) = reference.strip_prefix("\\g<") {
        return regex.group_number(name.split_once('>')?.0);
    }
    let digits = reference[1..].split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|&number| number <= regex.group_count())
}

pub fn escape(text: Text, dialect: String) -> Result<String> {
    let special = match dialect.as_str() {
        "python" => return Ok(drover_regex::escape(&text)),
        "posix_basic" => r"].[^$*\",
        "posix_extended" => r"].[^$*\+?(){}|",
        _ => {
            return Err(
                error!("Invalid regex type ({dialect})").hint("use python, posix_basic or posix_extended")
            );
        }
    };
    Ok(text.chars().flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c])).collect())
}
