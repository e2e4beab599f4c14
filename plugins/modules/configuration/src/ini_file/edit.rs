//! What a task does to a file's lines.

use drover_sdk::{Error, Map, Result, bail};
use serde::Deserialize;

use super::option_line::OptionLine;
use super::section::{self, Condition};

/// The `msg` that names a change, if there was one.
type Change = Option<&'static str>;

#[derive(Deserialize)]
pub struct Request {
    section: Option<String>,
    #[serde(default)]
    section_has_values: Vec<Map>,
    option: Option<String>,
    value: Option<String>,
    #[serde(default)]
    values: Vec<String>,
    #[serde(flatten)]
    manner: Manner,
}

#[derive(Deserialize)]
struct Manner {
    state: State,
    exclusive: bool,
    no_extra_spaces: bool,
    ignore_spaces: bool,
    allow_no_value: bool,
    modify_inactive_option: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Absent,
    Present,
}

pub struct Edit {
    section: Option<String>,
    conditions: Vec<Condition>,
    option: Option<String>,
    values: Vec<String>,
    manner: Manner,
}

impl TryFrom<Request> for Edit {
    type Error = Error;

    fn try_from(request: Request) -> Result<Self> {
        let mut values = Vec::new();
        for value in request.value.into_iter().chain(request.values) {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        if request.manner.state == State::Present && !request.manner.allow_no_value && values.is_empty() {
            bail!("Parameter 'value(s)' must be defined if state=present and allow_no_value=False.");
        }
        Ok(Self {
            section: request.section.filter(|name| !name.is_empty()),
            conditions: request
                .section_has_values
                .into_iter()
                .map(Condition::parse)
                .collect::<Result<_>>()?,
            option: request.option.filter(|name| !name.is_empty()),
            values,
            manner: request.manner,
        })
    }
}

impl Edit {
    pub fn apply(&self, lines: &mut Vec<String>) -> Change {
        let Some(range) = section::find(lines, self.section.as_deref(), &self.conditions) else {
            return (self.manner.state == State::Present).then(|| self.add_section(lines));
        };
        let mut section = lines[range.clone()].to_vec();
        let change = match (self.manner.state, &self.option) {
            (State::Present, None) => None,
            (State::Present, Some(option)) if self.values.is_empty() => self.set_bare(&mut section, option),
            (State::Present, Some(option)) => self.set(&mut section, option),
            (State::Absent, Some(option)) => self.remove(&mut section, option),
            (State::Absent, None) => (!std::mem::take(&mut section).is_empty()).then_some("section removed"),
        };
        lines.splice(range, section);
        change
    }

    /// Lines that have a wanted value keep it. With `exclusive`, the others take the rest, or go.
    fn set(&self, section: &mut Vec<String>, option: &str) -> Change {
        let original = section.clone();
        let mut missing = Vec::from_iter(self.values.iter().map(String::as_str));
        let mut others = Vec::new();
        for (at, found) in self.candidates(&original, option) {
            match missing.iter().position(|value| *value == found.value()) {
                None => others.push(at),
                Some(position) => match missing.remove(position) {
                    "" if self.manner.allow_no_value => {
                        self.rewrite(&mut section[at], option, option.to_owned())
                    }
                    value => self.rewrite(&mut section[at], option, self.line(option, value)),
                },
            }
        }
        if self.manner.exclusive && !self.manner.allow_no_value {
            let (reused, spare) = others.split_at(others.len().min(missing.len()));
            for (at, value) in reused.iter().zip(missing.drain(..reused.len())) {
                self.rewrite(&mut section[*at], option, self.line(option, value));
            }
            for at in spare.iter().rev() {
                section.remove(*at);
            }
        }
        if missing.is_empty() {
            return (*section != original).then_some("option changed");
        }
        Some(add(section, missing.iter().map(|value| self.line(option, value))))
    }

    fn set_bare(&self, section: &mut Vec<String>, option: &str) -> Change {
        let Some(&(at, _)) = self.candidates(section, option).first() else {
            return Some(add(section, [option.to_owned()]));
        };
        let before = section[at].clone();
        self.rewrite(&mut section[at], option, option.to_owned());
        (section[at] != before).then_some("option changed")
    }

    fn remove(&self, section: &mut Vec<String>, option: &str) -> Change {
        let count = section.len();
        let is_meant = |found: OptionLine| {
            found.is_active
                && (self.manner.exclusive || self.values.iter().any(|value| value == found.value()))
        };
        section.retain(|line| !OptionLine::parse(line, option).is_some_and(is_meant));
        (section.len() != count).then_some("option changed")
    }

    fn add_section(&self, lines: &mut Vec<String>) -> &'static str {
        let mut added = Vec::new();
        let mut values = self.values.clone();
        for Condition { option, values: required } in &self.conditions {
            if Some(option) != self.option.as_ref() {
                added.extend(self.lines(option, required));
            } else if !self.manner.exclusive {
                values.extend(required.iter().filter(|value| !self.values.contains(value)).cloned());
            }
        }
        added.extend(self.option.iter().flat_map(|option| self.lines(option, &values)));
        match &self.section {
            Some(name) => lines.extend([format!("[{name}]")].into_iter().chain(added)),
            None => drop(lines.splice(..0, added)),
        }
        if self.option.is_some() { "section and option added" } else { "only section added" }
    }

    /// The option's lines that may be rewritten, with their positions.
    fn candidates<'a>(&self, section: &'a [String], option: &str) -> Vec<(usize, OptionLine<'a>)> {
        let found =
            section.iter().enumerate().filter_map(|(at, line)| Some((at, OptionLine::parse(line, option)?)));
        found.filter(|(_, line)| line.is_active || self.manner.modify_inactive_option).collect()
    }

    fn rewrite(&self, line: &mut String, option: &str, new: String) {
        if !self.manner.ignore_spaces || OptionLine::parse(line, option) != OptionLine::parse(&new, option) {
            *line = new;
        }
    }

    fn lines(&self, option: &str, values: &[String]) -> Vec<String> {
        if values.is_empty() && self.manner.allow_no_value {
            return vec![option.to_owned()];
        }
        values.iter().map(|value| self.line(option, value)).collect()
    }

    fn line(&self, option: &str, value: &str) -> String {
        let equals = if self.manner.no_extra_spaces { "=" } else { " = " };
        [option, equals, value].concat()
    }
}

/// New lines go before the comments and blank lines that end a section, which belong to the next.
fn add(section: &mut Vec<String>, lines: impl IntoIterator<Item = String>) -> &'static str {
    let has_content = |line: &String| line.trim_start().starts_with(|first| !matches!(first, '#' | ';'));
    let end = section.iter().rposition(has_content).map_or(0, |last| last + 1);
    section.splice(end..end, lines);
    "option added"
}
