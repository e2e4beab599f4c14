//! What is kept of a result.

use drover_sdk::Value;
use drover_sdk::events::{Diagnostic, Outcome};

use crate::run::{Details, Problem, Status};
use crate::texts::Texts;

const FIELDS: usize = 100;

impl Details {
    pub fn new(outcome: &Outcome, texts: &mut Texts) -> Self {
        let status = Status::of(outcome);
        let fields: Vec<_> =
            outcome.result.iter().filter(|(key, value)| is_shown(key, value, outcome)).collect();
        if !texts.has_room(status.is_failure()) {
            let omitted_fields = fields.len() + usize::from(outcome.error.is_some());
            return Self { status, omitted_fields, ..Self::default() };
        }
        Self {
            status,
            delegate: outcome.delegate.as_ref().map(|delegate| texts.add(&delegate.name)),
            error: outcome.error.as_ref().map(|error| Problem::new(error, texts)),
            omitted_fields: fields.len().saturating_sub(FIELDS),
            fields: fields
                .into_iter()
                .take(FIELDS)
                .map(|(key, value)| [key, value].map(|side| texts.add(&spell(side))))
                .collect(),
        }
    }
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic, texts: &mut Texts) -> Self {
        Self { message: texts.add(&diagnostic.message), report: texts.add(diagnostic.report.trim_end()) }
    }
}

/// Leaves out what the page shows in another way, and a module's arguments, which may hold secrets.
fn is_shown(key: &Value, value: &Value, outcome: &Outcome) -> bool {
    match key.as_str().unwrap_or_default() {
        "ansible_loop_var" => false,
        // `debug` may have been asked for a variable of that name.
        "diff" | "invocation" | "unreachable" => outcome.verbose,
        "changed" => value.is_truthy() && Status::of(outcome) != Status::Changed,
        "results" => !outcome.looped,
        "stdout_lines" => !outcome.result.contains("stdout"),
        "stderr_lines" => !outcome.result.contains("stderr"),
        "msg" | "stdout" | "stderr" => outcome.verbose || value.as_str() != Some(""),
        key => !key.starts_with("_ansible_"),
    }
}

/// Text as it is, and data as JSON where JSON can hold it.
pub fn spell(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) | Value::List(_) | Value::Map(_) => {
            serde_json::to_string_pretty(value).unwrap_or_else(|_| value.to_string())
        }
        _ => value.to_string(),
    }
}
