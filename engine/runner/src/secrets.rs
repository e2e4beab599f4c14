//! Values that must not be shown. They are masked at output, so tasks still get the real text.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use drover_plugin::event::{Event, Outcome, Task};
use drover_value::{Diagnostic, Map, Origin, Value};
use parking_lot::RwLock;

pub(crate) const MASK: &str = "$REDACTED$";

/// Stands for an item or a path of a task with `no_log`.
pub(crate) const CENSORED_NAME: &str = "(censored due to no_log)";

/// How many bytes the index goes by.
const PREFIX: usize = 3;

#[derive(Default)]
pub struct Secrets(RwLock<Known>);

/// Secrets keep coming during a run, so this is an index that is never rebuilt.
#[derive(Default)]
struct Known {
    all: HashSet<Box<[u8]>>,
    lengths: HashMap<[u8; PREFIX], BTreeSet<usize>>,
    /// The lengths of those that are too short for the index.
    short: BTreeSet<usize>,
}

impl Secrets {
    /// Every text and number in the value, also as JSON and Python would quote it.
    pub fn add(&self, value: &Value) {
        match value {
            Value::List(items) => items.iter().for_each(|item| self.add(item)),
            Value::Map(map) => map.values().for_each(|item| self.add(item)),
            Value::Str(_) | Value::Int(_) | Value::Huge(_) | Value::Float(_) | Value::Timestamp(_) => {
                let text = value.to_string().trim().to_owned();
                let quoted =
                    [serde_json::Value::from(text.as_str()).to_string(), drover_pytext::repr_str(&text)];
                let mut known = self.0.write();
                quoted.iter().for_each(|quoted| known.add(&quoted[1..quoted.len() - 1]));
                // Results have `stdout_lines`, and diffs go line by line.
                text.lines()
                    .map(str::trim)
                    .filter(|line| line.len() > PREFIX)
                    .for_each(|line| known.add(line));
                known.add(&text);
            }
            _ => {}
        }
    }

    pub fn mask_text(&self, text: &str) -> String {
        self.replace(text, MASK)
    }

    pub fn replace(&self, text: &str, mask: &str) -> String {
        let known = self.0.read();
        known.masked_with(text, &known.short, mask).unwrap_or_else(|| text.to_owned())
    }

    pub fn mask_diagnostic(&self, diagnostic: &mut Diagnostic) {
        self.0.read().diagnostic(diagnostic);
    }

    pub fn mask_event(&self, event: &mut Event) {
        let known = self.0.read();
        if !known.all.is_empty() {
            known.event(event);
        }
    }
}

impl Known {
    fn add(&mut self, secret: &str) {
        match secret.as_bytes().first_chunk() {
            Some(prefix) => self.lengths.entry(*prefix).or_default().insert(secret.len()),
            None if secret.is_empty() => return,
            None => self.short.insert(secret.len()),
        };
        self.all.insert(secret.as_bytes().into());
    }

    /// None if it holds no secret.
    fn masked(&self, text: &str) -> Option<String> {
        self.masked_with(text, &self.short, MASK)
    }

    /// Secrets that overlap are masked as one.
    fn masked_with(&self, text: &str, short: &BTreeSet<usize>, mask: &str) -> Option<String> {
        let bytes = text.as_bytes();
        if self.all.contains(bytes) {
            return Some(mask.to_owned());
        }
        let (mut masked, mut done) = (String::new(), 0);
        for start in 0..bytes.len() {
            let long = bytes[start..].first_chunk().and_then(|prefix| self.lengths.get(prefix));
            let mut ends = short.iter().chain(long.into_iter().flatten()).rev().map(|length| start + length);
            let Some(end) =
                ends.find(|end| bytes.get(start..*end).is_some_and(|part| self.all.contains(part)))
            else {
                continue;
            };
            if start >= done {
                masked.extend([&text[done..start], mask]);
            }
            done = done.max(end);
        }
        (done > 0).then(|| masked + &text[done..])
    }

    fn text(&self, text: &mut String) {
        if let Some(masked) = self.masked(text) {
            *text = masked;
        }
    }

    fn map(&self, map: &Map) -> Map {
        map.iter().map(|(key, item)| (self.key(key), self.value(item))).collect()
    }

    /// A secret of a letter or two would spoil the keys that callbacks go by, so it must be the whole key.
    fn key(&self, key: &Value) -> Value {
        let Some(text) = key.as_str() else { return self.value(key) };
        self.masked_with(text, &BTreeSet::new(), MASK).map_or_else(|| key.clone(), Value::from)
    }

    fn value(&self, value: &Value) -> Value {
        let masked = |text: &str| self.masked(text).map_or_else(|| value.clone(), Value::from);
        match value {
            Value::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Map(map) => self.map(map).into(),
            Value::Lazy(map) => self.map(&map.to_map()).into(),
            Value::Str(text) => masked(text),
            Value::Bytes(bytes) => masked(&String::from_utf8_lossy(bytes)),
            Value::Fault(fault) => masked(&fault.cause.message),
            Value::Null | Value::Bool(_) | Value::Omit => value.clone(),
            _ => masked(&value.to_string()),
        }
    }

    fn diagnostic(&self, diagnostic: &mut Diagnostic) {
        self.text(&mut diagnostic.message);
        diagnostic.hint.iter_mut().for_each(|hint| self.text(hint));
        // The line that it quotes may be where the secret is written.
        if let Some(origin) = &mut diagnostic.origin
            && origin.excerpt().is_some_and(|excerpt| self.masked(&excerpt).is_some())
        {
            let unquoted = Origin::new(&origin.source.path, String::new(), origin.source.author.clone());
            *origin = unquoted.at(origin.line, origin.column);
        }
    }

    fn task(&self, task: &mut Arc<Task>) {
        if let Some(name) = self.masked(&task.name) {
            Arc::make_mut(task).name = name;
        }
    }

    fn outcome(&self, outcome: &mut Outcome) {
        self.task(&mut outcome.task);
        outcome.label = outcome.label.as_ref().map(|label| self.value(label));
        // Callbacks go by these keys, whatever a password happens to be.
        let key = |key: &Value| match key.as_str() {
            Some("changed" | "msg" | "results" | "item" | "diff") => key.clone(),
            _ => self.key(key),
        };
        outcome.result = outcome.result.iter().map(|(name, value)| (key(name), self.value(value))).collect();
        outcome.error.iter_mut().for_each(|error| self.diagnostic(error));
    }

    fn event(&self, event: &mut Event) {
        match event {
            Event::PlayStart(play) => self.text(&mut play.name),
            Event::TaskStart { task, arguments, .. } => {
                self.task(task);
                *arguments = self.map(arguments);
            }
            Event::HostStart { task, .. } => self.task(task),
            Event::Output { task, text, .. } => {
                self.task(task);
                self.text(text);
            }
            Event::Denial(denial) => {
                denial.task.iter_mut().for_each(|task| self.task(task));
                self.text(&mut denial.subject);
            }
            Event::Stats(stats) => {
                (stats.custom, stats.custom_by_host) =
                    (self.map(&stats.custom), self.map(&stats.custom_by_host));
            }
            Event::Retry { outcome, .. }
            | Event::AsyncPoll { outcome, .. }
            | Event::ItemResult(outcome)
            | Event::HostResult(outcome) => {
                self.outcome(outcome);
            }
            Event::Diff { task, diff, .. } => {
                self.task(task);
                *diff = self.value(diff);
            }
            Event::Included { task, source, label, .. } => {
                self.task(task);
                self.text(source);
                *label = label.as_ref().map(|label| self.value(label));
            }
            Event::Notified { handler: text, .. } | Event::Log(text) => self.text(text),
            Event::Warning(diagnostic) | Event::Error(diagnostic) => self.diagnostic(diagnostic),
            Event::Other { details, .. } => *details = self.value(details),
            Event::PlaybookStart(_) | Event::NoHostsMatched | Event::NoHostsRemaining | Event::RunEnd(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_a_secret_is_masked() {
        let secrets = Secrets::default();
        secrets.add(&Value::from_iter(["abcd", "cdéf", "no", "", "a\"b\nc", "first\nsecond"]));
        let cases = [
            ("xabcdx abcd", "x$REDACTED$x $REDACTED$"),
            ("-abcdéf-", "-$REDACTED$-"),
            ("abc", "abc"),
            ("second", "$REDACTED$"),
            ("no", "$REDACTED$"),
            ("not", "$REDACTED$t"),
            ("", ""),
            (r#"{"k": "a\"b\nc"}"#, r#"{"k": "$REDACTED$"}"#),
        ];
        for (text, expected) in cases {
            assert_eq!(secrets.mask_text(text), expected);
        }
    }
}
