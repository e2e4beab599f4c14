//! What a [`Callback`](crate::Callback) is told.

use crate::bindings::wit::events as wire;
pub use crate::bindings::wit::events::{
    Delegate, Diagnostic, HostStats, HostTask, Location, Notification, Play, Status, Task, TaskKind,
};
use crate::{Map, Value};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// With the playbook's path.
    PlaybookStart(String),
    PlayStart(Play),
    NoHostsMatched,
    NoHostsRemaining,
    /// Once for each step of the `linear` strategy, and once for each host under `free`.
    TaskStart(Task),
    HostStart(HostTask),
    Retry(Retry),
    /// Comes before the result that it belongs to.
    Diff(Difference),
    ItemResult(Outcome),
    /// A meta task is ok or skipped; one that acts on the whole play reports for one host.
    HostResult(Outcome),
    Included(Inclusion),
    Notified(Notification),
    /// What a plugin wrote to its log, at a level that the verbosity asks for.
    Log(String),
    /// Each distinct warning comes once.
    Warning(Diagnostic),
    /// An error that belongs to no task's result.
    Error(Diagnostic),
    /// The end of a playbook, sorted by host. Hosts that counted nothing are left out.
    Stats(Vec<HostStats>),
}

/// How a task, or one item of its loop, went on one host.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub host: String,
    pub task: Task,
    pub status: Status,
    /// Absent unless the task ran on behalf of `host` somewhere else.
    pub delegate: Option<Delegate>,
    /// For an item: `loop_control.label`, or else the item.
    pub label: Option<Value>,
    /// Without `failed`, `skipped` and `exception`. Under `no_log` it is censored.
    pub result: Map,
    /// It sums up a loop whose items were each reported.
    pub looped: bool,
    /// The action asks that its result be shown at any verbosity, as `debug` does.
    pub verbose: bool,
    /// `ignore_errors` or `ignore_unreachable` applies.
    pub ignored: bool,
    pub error: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Retry {
    pub outcome: Outcome,
    pub retries_left: u32,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub host: String,
    pub task: Task,
    /// A module's `diff`: a map with `before` and `after`, or a list of such maps.
    pub diff: Value,
}

#[derive(Clone, Debug)]
pub struct Inclusion {
    pub task: Task,
    /// A file's path, or a role's name.
    pub source: String,
    pub hosts: Vec<String>,
    pub label: Option<Value>,
}

impl Event {
    pub(super) fn decode(event: wire::Event) -> Self {
        match event {
            wire::Event::PlaybookStart(path) => Self::PlaybookStart(path),
            wire::Event::PlayStart(play) => Self::PlayStart(play),
            wire::Event::NoHostsMatched => Self::NoHostsMatched,
            wire::Event::NoHostsRemaining => Self::NoHostsRemaining,
            wire::Event::TaskStart(task) => Self::TaskStart(task),
            wire::Event::HostStart(start) => Self::HostStart(start),
            wire::Event::Retry(wire::Retry { outcome, retries_left }) => {
                Self::Retry(Retry { outcome: Outcome::decode(outcome), retries_left })
            }
            wire::Event::Diff(wire::Difference { host, task, diff }) => {
                Self::Diff(Difference { host, task, diff: Value::decode(&diff) })
            }
            wire::Event::ItemResult(outcome) => Self::ItemResult(Outcome::decode(outcome)),
            wire::Event::HostResult(outcome) => Self::HostResult(Outcome::decode(outcome)),
            wire::Event::Included(wire::Inclusion { task, source, hosts, label }) => {
                Self::Included(Inclusion { task, source, hosts, label: label.as_deref().map(Value::decode) })
            }
            wire::Event::Notified(notification) => Self::Notified(notification),
            wire::Event::Log(message) => Self::Log(message),
            wire::Event::Warning(warning) => Self::Warning(warning),
            wire::Event::Error(error) => Self::Error(error),
            wire::Event::Stats(stats) => Self::Stats(stats),
        }
    }
}

impl Outcome {
    fn decode(outcome: wire::Outcome) -> Self {
        Self {
            host: outcome.host,
            task: outcome.task,
            status: outcome.status,
            delegate: outcome.delegate,
            label: outcome.label.as_deref().map(Value::decode),
            result: match Value::decode(&outcome.result) {
                Value::Map(result) => result,
                _ => Map::new(),
            },
            looped: outcome.looped,
            verbose: outcome.verbose,
            ignored: outcome.ignored,
            error: outcome.error,
        }
    }
}
