//! Which files are listed.

use drover_files::{Mode, wildcard};
use drover_regex::{Flags, Regex};
use drover_sdk::fs::Metadata;
use drover_sdk::{Context, Result, Value, bail, clock, error};
use serde::Deserialize;

use crate::contents::Contains;

const SECONDS: [(char, i64); 5] = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400), ('w', 604_800)];
const BYTES: [(char, i64); 5] = [('b', 1), ('k', 1 << 10), ('m', 1 << 20), ('g', 1 << 30), ('t', 1 << 40)];

#[derive(Deserialize)]
pub struct Wanted {
    patterns: Vec<String>,
    excludes: Option<Vec<String>>,
    use_regex: bool,
    file_type: String,
    contains: Option<String>,
    read_whole_file: bool,
    encoding: Option<String>,
    age: Option<String>,
    age_stamp: String,
    size: Option<String>,
    mode: Option<Value>,
    exact_mode: bool,
    hidden: bool,
}

pub struct Criteria<'a> {
    wanted: &'a Wanted,
    patterns: Vec<Pattern<'a>>,
    excludes: Vec<Pattern<'a>>,
    contains: Option<Contains<'a>>,
    age: Option<i64>,
    size: Option<i64>,
    mode: Option<u32>,
    now: f64,
}

enum Pattern<'a> {
    Wildcard(&'a str),
    Regex(Regex),
}

impl<'a> Criteria<'a> {
    pub fn new(wanted: &'a Wanted) -> Result<Self> {
        let regex = |text: &str| {
            Regex::new(text, Flags::default()).with_context(|| format!("'{text}' is no regular expression"))
        };
        let pattern = |text: &'a String| {
            if wanted.use_regex { regex(text).map(Pattern::Regex) } else { Ok(Pattern::Wildcard(text)) }
        };
        if let Some(mode) = wanted.mode.as_ref().filter(|mode| mode.as_str().is_none()) {
            bail!(
                "argument 'mode' is not a string and conversion is not allowed, value is of type {}",
                mode.type_name()
            );
        }
        Ok(Self {
            wanted,
            patterns: wanted.patterns.iter().map(pattern).collect::<Result<_>>()?,
            excludes: wanted.excludes.iter().flatten().map(pattern).collect::<Result<_>>()?,
            contains: wanted.contains.as_deref().map(regex).transpose()?.map(|regex| Contains {
                regex,
                reads_whole_file: wanted.read_whole_file,
                encoding: wanted.encoding.as_deref(),
            }),
            age: wanted.age.as_deref().map(|text| amount("age", text, &SECONDS)).transpose()?,
            size: wanted.size.as_deref().map(|text| amount("size", text, &BYTES)).transpose()?,
            mode: wanted.mode.as_ref().map(Mode::parse).transpose()?.map(|mode| mode.apply(0, false, 0)),
            now: clock::now().as_float(),
        })
    }

    pub fn has_name(&self, name: &str) -> Result<bool> {
        Ok((self.wanted.hidden || !name.starts_with('.'))
            && (self.patterns.is_empty() || matches_any(&self.patterns, name)?)
            && !matches_any(&self.excludes, name)?)
    }

    /// As in Ansible, only a regular file has a size, and only the type `file` has contents.
    pub fn are_met(&self, path: &str, metadata: &Metadata) -> Result<bool> {
        let Wanted { file_type, age_stamp, exact_mode, .. } = self.wanted;
        let is_of_type = match file_type.as_str() {
            "directory" => metadata.is_directory(),
            "file" => metadata.is_file(),
            "link" => metadata.is_symlink(),
            _ => true,
        };
        let stamp = match age_stamp.as_str() {
            "atime" => metadata.accessed,
            "ctime" => metadata.status_changed,
            _ => metadata.modified,
        };
        Ok(is_of_type
            && is_within(self.age, self.now - stamp.as_float())
            && (!metadata.is_file() || is_within(self.size, metadata.size as f64))
            && self.mode.is_none_or(|mode| {
                if *exact_mode { metadata.mode == mode } else { metadata.mode & mode != 0 }
            })
            && (file_type != "file"
                || self.contains.as_ref().map_or(Ok(true), |contains| contains.is_in(path))?))
    }
}

fn matches_any(patterns: &[Pattern], name: &str) -> Result<bool> {
    for pattern in patterns {
        let matches = match pattern {
            Pattern::Wildcard(pattern) => wildcard::matches(pattern, name),
            Pattern::Regex(regex) => regex.match_start(name)?.is_some(),
        };
        if matches {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A negative bound is an upper one.
fn is_within(bound: Option<i64>, amount: f64) -> bool {
    bound.is_none_or(|bound| if bound < 0 { amount <= -bound as f64 } else { amount >= bound as f64 })
}

fn amount(name: &str, text: &str, units: &[(char, i64)]) -> Result<i64> {
    let lower = text.to_lowercase();
    let with_unit = units.iter().find_map(|(letter, factor)| Some((lower.strip_suffix(*letter)?, *factor)));
    let (number, factor) = with_unit.unwrap_or((&lower, 1));
    let amount = number.parse::<i64>().ok().and_then(|number| number.checked_mul(factor));
    amount.ok_or_else(|| error!("failed to process {name}").with(name, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_have_units_and_signs() {
        assert_eq!(amount("age", "-2W", &SECONDS).unwrap(), -1_209_600);
        assert_eq!(amount("size", "1m", &BYTES).unwrap(), 1 << 20);
        assert_eq!(amount("size", "1.5k", &BYTES).unwrap_err().message(), "failed to process size");
    }
}
