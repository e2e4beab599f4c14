//! `lineinfile`, `blockinfile`, `replace` and `assemble`. They have a package of their own because
//! regular expressions weigh more than all the other file modules together.

mod assemble;
mod blockinfile;
mod delimiter;
mod lineinfile;
mod replace;

use drover_files::Writing;
use drover_regex::{Flags, Regex};
use drover_sdk::{Context, Result};
use serde::Deserialize;

/// A module's arguments: the file, and what to do to its text.
#[derive(Deserialize)]
struct Arguments<Edit> {
    path: String,
    create: bool,
    encoding: String,
    #[serde(flatten)]
    edit: Edit,
    #[serde(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    #[default]
    Present,
}

fn compile(parameter: &str, pattern: &str) -> Result<Regex> {
    Regex::new(pattern, Flags::default())
        .with_context(|| format!("{parameter} is not a valid regular expression"))
}

/// Puts whole lines in at an offset, after ending the line before them if the file didn't.
fn insert(text: &str, offset: usize, lines: &str) -> String {
    let (before, after) = text.split_at(offset);
    let line_break = if before.is_empty() || before.ends_with('\n') { "" } else { "\n" };
    [before, line_break, lines, after].concat()
}

/// Each line with its ending, and its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: {
        "assemble" => assemble::install,
        "blockinfile" => blockinfile::blockinfile,
        "lineinfile" => lineinfile::lineinfile,
        "replace" => replace::replace,
    },
    controllers: { "assemble" => assemble::send },
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;

    #[derive(Deserialize)]
    struct Case<Edit> {
        before: String,
        after: String,
        #[serde(flatten)]
        edit: Edit,
    }

    /// Each table of `cases` is an edit's parameters, with the text `before` and `after` it.
    pub fn check<Edit: DeserializeOwned>(cases: &str, apply: impl Fn(&Edit, &str) -> Result<String>) {
        let cases: std::collections::BTreeMap<String, Case<Edit>> = toml::from_str(cases).unwrap();
        for (name, case) in cases {
            assert_eq!(apply(&case.edit, &case.before).unwrap(), case.after, "{name}");
        }
    }
}
