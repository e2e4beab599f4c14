//! The result of a task or of one item, and what follows from it.

use std::sync::Arc;

use drover_plugin::event::{Delegate, Status};
use drover_value::{Diagnostic, Map, Text, Value};
use drover_vars::Change;
use indexmap::IndexSet;

use crate::Abort;
use crate::actions::InventoryChange;
use crate::custom_stats::StatsUpdate;
use crate::secrets::CENSORED_NAME;

const CENSORED: &str =
    "the output has been hidden due to the fact that 'no_log: true' was specified for this result";

pub(crate) struct Report {
    /// What `register` keeps. Its flags are the report's status.
    pub result: Map,
    pub error: Option<Diagnostic>,
    pub effects: Vec<Effect>,
    pub delegate: Option<Delegate>,
    /// The result is shown at any verbosity.
    pub verbose: bool,
    /// It sums up a loop.
    pub looped: bool,
    pub shows_diff: bool,
    pub no_log: bool,
    pub ignored: bool,
}

/// An action changes nothing in the engine itself. It asks, and the result decides.
pub(crate) enum Effect {
    Learn(Change),
    /// The same for a delegate, under `delegate_facts`.
    Teach(Arc<str>, Change),
    Notify(Text),
    Inventory(InventoryChange),
    Stats(StatsUpdate),
    Include(IncludeRequest),
    /// Ends the run.
    Abort(Abort),
}

pub(crate) struct IncludeRequest {
    pub arguments: Map,
    pub loop_variables: Map,
    pub label: Option<Value>,
}

impl Effect {
    pub fn notification(&self) -> Option<&Text> {
        match self {
            Self::Notify(name) => Some(name),
            _ => None,
        }
    }
}

impl Default for Report {
    fn default() -> Self {
        Self {
            result: Map::new().with("changed", false).with("failed", false),
            error: None,
            effects: Vec::new(),
            delegate: None,
            verbose: false,
            looped: false,
            shows_diff: false,
            no_log: false,
            ignored: false,
        }
    }
}

impl Report {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.result.insert(key, value);
        self
    }

    pub fn causing(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    pub fn skipped(reason: &str) -> Self {
        Self::default().with("skipped", true).with("skip_reason", reason)
    }

    /// A failure whose `msg` is exactly the cause, as playbooks may match it.
    pub fn failure(cause: Diagnostic, context: &str) -> Self {
        let mut report = Self::default().with("failed", true).with("msg", cause.message.as_str());
        report.blame(cause.during(context));
        report
    }

    /// Fails for a cause in the engine. What the result already holds stays.
    pub fn fail(&mut self, cause: Diagnostic) {
        let cause = cause.during("Task failed");
        self.result.insert("failed", true);
        self.result.insert("msg", cause.message.as_str());
        self.blame(cause);
    }

    pub fn blame(&mut self, error: Diagnostic) {
        self.result.insert("exception", "(traceback unavailable)");
        self.error = Some(error);
    }

    /// Takes the error away, and keeps word of it under a keyword's name.
    pub fn suppress(&mut self, keyword: &str) -> Option<Diagnostic> {
        let error = self.error.take()?;
        let exception = self.result.remove("exception");
        self.result.insert(format!("{keyword}_suppressed_exception"), exception);
        Some(error)
    }

    pub fn status(&self) -> Status {
        status(&self.result)
    }

    /// The result as callbacks get it.
    pub fn shown_result(&self) -> Map {
        let is_shown = |key: &str, value: &Value| match (self.no_log, key) {
            // A module can put anything under these names.
            (true, "changed") => matches!(value, Value::Bool(_)),
            (true, "attempts" | "retries") => matches!(value, Value::Int(_)),
            (true, _) => false,
            (false, _) => !matches!(key, "failed" | "skipped" | "exception" | "ansible_parsed"),
        };
        let entries =
            self.result.iter().filter(|(key, value)| is_shown(key.as_str().unwrap_or_default(), value));
        let shown: Map = entries.map(|(key, value)| (key.clone(), value.clone())).collect();
        if self.no_log { shown.with("censored", CENSORED) } else { shown }
    }

    pub fn shown_label(&self, label: Value) -> Value {
        if self.no_log { CENSORED_NAME.into() } else { label }
    }

    /// Under `no_log` even the quoted line may hold the secret.
    pub fn shown_error(&self) -> Option<Diagnostic> {
        self.error.clone().filter(|_| !self.no_log)
    }
}

fn status(result: &Map) -> Status {
    let flags = [
        ("failed", Status::Failed),
        ("unreachable", Status::Unreachable),
        ("skipped", Status::Skipped),
        ("changed", Status::Changed),
    ];
    flags.into_iter().find(|(flag, _)| result.is_set(flag)).map_or(Status::Ok, |(_, status)| status)
}

/// A loop's result, from those of its items.
pub(super) fn sum_up(items: Vec<Map>) -> Map {
    let count = |wanted| items.iter().filter(|item| status(item) == wanted).count();
    let changed = items.iter().any(|item| item.is_set("changed"));
    let summary = Map::new().with("changed", changed).with("failed", false);
    let mut summary = match () {
        () if count(Status::Failed) > 0 => {
            summary.with("failed", true).with("msg", "One or more items failed")
        }
        () if count(Status::Unreachable) > 0 => {
            summary.with("unreachable", true).with("msg", "One or more items failed")
        }
        () if count(Status::Skipped) == items.len() => {
            summary.with("skipped", true).with("msg", "All items skipped")
        }
        () => summary.with("msg", "All items completed"),
    };
    let warnings = items.iter().filter_map(|item| item.get("warnings")).flat_map(Value::one_or_many);
    add_warnings(&mut summary, warnings.cloned().collect());
    summary.with("results", Value::from_iter(items))
}

pub(super) fn add_warnings(result: &mut Map, warnings: Vec<Value>) {
    if !warnings.is_empty() {
        let own = result.get("warnings").map_or(&[][..], Value::one_or_many);
        let all: IndexSet<Value> = own.iter().cloned().chain(warnings).collect();
        result.insert("warnings", Value::from_iter(all));
    }
}
