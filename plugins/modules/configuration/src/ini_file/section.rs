//! Finding the section that a task means.

use std::ops::Range;

use drover_sdk::{Map, Result, Value, bail};

use super::option_line::OptionLine;

/// An item of `section_has_values`. With no values, any will do.
pub struct Condition {
    pub option: String,
    pub values: Vec<String>,
}

/// The lines of the first section that fits, with its header. No name means those before any header.
pub fn find(lines: &[String], name: Option<&str>, conditions: &[Condition]) -> Option<Range<usize>> {
    let next_header = |from: usize| (from..lines.len()).find(|&at| lines[at].starts_with('['));
    let fits =
        |range: &Range<usize>| conditions.iter().all(|condition| condition.holds_in(&lines[range.clone()]));
    let Some(name) = name else { return Some(0..next_header(0).unwrap_or(lines.len())).filter(fits) };
    let headers = (0..lines.len()).filter(|&at| is_header_of(&lines[at], name));
    headers.map(|start| start..next_header(start + 1).unwrap_or(lines.len())).find(fits)
}

fn is_header_of(line: &str, name: &str) -> bool {
    let rest = line.strip_prefix('[').and_then(|rest| rest.trim_start().strip_prefix(name.trim()));
    rest.is_some_and(|rest| rest.trim_start().starts_with(']'))
}

impl Condition {
    pub fn parse(mut item: Map) -> Result<Self> {
        let mut take = |key| item.remove(key).filter(|value| !value.is_null());
        let Some(option) = take("option") else {
            bail!("missing required arguments: option found in section_has_values");
        };
        let values = match (take("value"), take("values")) {
            (Some(_), Some(_)) => {
                bail!("parameters are mutually exclusive: value|values found in section_has_values")
            }
            (None, Some(Value::List(values))) => values.iter().map(Value::to_string).collect(),
            (None, Some(text)) => text.to_string().split(',').map(str::to_owned).collect(),
            (value, None) => value.iter().map(Value::to_string).collect(),
        };
        if let Some(key) = item.keys().next() {
            bail!("Unsupported parameter in section_has_values: {key}. It takes option, value and values.");
        }
        Ok(Self { option: option.to_string(), values })
    }

    fn holds_in(&self, lines: &[String]) -> bool {
        let mut found = lines.iter().filter_map(|line| OptionLine::parse(line, &self.option));
        found.any(|line| self.values.is_empty() || self.values.iter().any(|value| value == line.value()))
    }
}
