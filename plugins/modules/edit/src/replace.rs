use std::ops::Range;

use drover_files::{TextFile, Writing};
use drover_regex::{Flags, Regex};
use drover_sdk::{Call, Context, ModuleResult, Result, error, map};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Replace {
    path: String,
    regexp: String,
    replace: String,
    after: Option<String>,
    before: Option<String>,
    encoding: String,
    #[serde(flatten)]
    writing: Writing,
}

pub fn replace(arguments: Replace, call: &Call) -> Result<ModuleResult> {
    let file = TextFile::read(&arguments.path, &arguments.encoding)?.with_universal_newlines();
    if !file.exists() {
        return Err(error!("Path {} does not exist !", arguments.path).with("rc", 257));
    }
    let text = file.text();
    let section = match arguments.section_pattern() {
        None => 0..text.len(),
        Some(pattern) => match find_section(&pattern, text)? {
            Some(section) => section,
            None => {
                let message =
                    format!("Pattern for before/after params did not match the given file: {pattern}");
                return Ok(ModuleResult::new().message(message).with("rc", 0));
            }
        },
    };
    let regex = Regex::new(&arguments.regexp, Flags::MULTILINE)
        .context("regexp is not a valid regular expression")?;
    let (new, count) = regex
        .substitute(&arguments.replace, &text[section.clone()], 0)
        .context("Unable to process replace due to error")?;
    let edited =
        (new != text[section.clone()]).then(|| [&text[..section.start], &new, &text[section.end..]].concat());
    let saved = file.save(edited.as_deref(), &arguments.writing, call)?;
    let backup = saved.backup.clone();
    let mut result = saved.report(&format!("{count} replacements made")).with("rc", 0);
    result.extend(backup.map(|backup| ("backup_file", backup)));
    result.remove("diff");
    if let Some(after) = edited.filter(|_| call.diff_mode) {
        let path = &arguments.path;
        result.insert(
            "diff",
            map! { "before_header" => path, "before" => text, "after_header" => path, "after" => after },
        );
    }
    Ok(result)
}

impl Replace {
    fn section_pattern(&self) -> Option<String> {
        let given = |pattern: &Option<String>| pattern.clone().filter(|pattern| !pattern.is_empty());
        match (given(&self.after), given(&self.before)) {
            (Some(after), Some(before)) => Some(format!("{after}(?P<subsection>.*?){before}")),
            (Some(after), None) => Some(format!("{after}(?P<subsection>.*)")),
            (None, Some(before)) => Some(format!("(?P<subsection>.*){before}")),
            (None, None) => None,
        }
    }
}

fn find_section(pattern: &str, text: &str) -> Result<Option<Range<usize>>> {
    let regex =
        Regex::new(pattern, Flags::DOT_ALL).context("before or after is not a valid regular expression")?;
    Ok(regex.search(text)?.and_then(|found| found.span(regex.group_number("subsection")?)))
}
