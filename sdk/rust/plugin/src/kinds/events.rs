//! What a [`Callback`](crate::Callback) is told.

use crate::bindings::wit::events as wire;
pub use crate::bindings::wit::events::{
    Delegate, Denial, Diagnostic, HostStats, HostTask, Location, Notification, Output, Pipe, Play, RunModes,
    Status, Task, TaskKind, Topic,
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
    /// A task, handler, include or meta task. It comes once for each step of the `linear` strategy,
    /// and once for each host under `free`.
    TaskStart(TaskStart),
    HostStart(HostTask),
    Output(Output),
    Retry(Retry),
    AsyncPoll(JobPoll),
    /// Comes before the result that it belongs to.
    Diff(Difference),
    ItemResult(Outcome),
    /// A meta task is ok or skipped; one that acts on the whole play reports for one host.
    HostResult(Outcome),
    Included(Inclusion),
    Notified(Notification),
    Denial(Denial),
    /// What a plugin wrote to its log, at a level that the verbosity asks for.
    Log(String),
    /// Each distinct warning comes once.
    Warning(Diagnostic),
    /// An error that belongs to no task's result.
    Error(Diagnostic),
    /// The end of a playbook. An error that ends the run at once leaves it out.
    Stats(Stats),
    /// The last event, with drover's exit code.
    RunEnd(u8),
    /// An event that is newer than this SDK. Pass over a name that you don't know.
    Other {
        name: String,
        details: Value,
    },
}

#[derive(Clone, Debug)]
pub struct TaskStart {
    pub task: Task,
    /// As the task has them: templates are not evaluated. Under `no_log` there are none.
    pub arguments: Map,
    /// With those that it inherits.
    pub tags: Vec<String>,
}

/// One look at the job of a task with `async`.
#[derive(Clone, Debug)]
pub struct JobPoll {
    pub outcome: Outcome,
    pub job: String,
    pub finished: bool,
}

#[derive(Clone, Debug)]
pub struct Stats {
    /// Sorted by name. Hosts that counted nothing are left out.
    pub hosts: Vec<HostStats>,
    /// What `set_stats` gathered for the whole run.
    pub custom: Map,
    /// What it gathered with `per_host`: a map for each host's name.
    pub custom_by_host: Map,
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
            wire::Event::TaskStart(wire::TaskStart { task, arguments, tags }) => {
                Self::TaskStart(TaskStart { task, arguments: decode_map(&arguments), tags })
            }
            wire::Event::Output(output) => Self::Output(output),
            wire::Event::AsyncPoll(wire::JobPoll { outcome, job, finished }) => {
                Self::AsyncPoll(JobPoll { outcome: Outcome::decode(outcome), job, finished })
            }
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
            wire::Event::Denial(denial) => Self::Denial(denial),
            wire::Event::Stats(wire::Stats { hosts, custom, custom_by_host }) => Self::Stats(Stats {
                hosts,
                custom: decode_map(&custom),
                custom_by_host: decode_map(&custom_by_host),
            }),
            wire::Event::RunEnd(code) => Self::RunEnd(code),
            wire::Event::Other(wire::Extension { name, details }) => {
                Self::Other { name, details: Value::decode(&details) }
            }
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
            result: decode_map(&outcome.result),
            looped: outcome.looped,
            verbose: outcome.verbose,
            ignored: outcome.ignored,
            error: outcome.error,
        }
    }
}

fn decode_map(bytes: &[u8]) -> Map {
    Value::decode(bytes).into_map().expect("the contract says a map")
}
