//! The result of a task or of one item, and what follows from it.

use std::sync::Arc;

use drover_plugin::event::{Delegate, Status};
use drover_value::{Diagnostic, Map, Text, Value};
use drover_vars::Change;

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
    Abort(Diagnostic),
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

    pub fn status(&self) -> Status {
        let flags = [
            ("failed", Status::Failed),
            ("unreachable", Status::Unreachable),
            ("skipped", Status::Skipped),
            ("changed", Status::Changed),
        ];
        flags.into_iter().find(|(flag, _)| self.result.is_set(flag)).map_or(Status::Ok, |(_, status)| status)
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
