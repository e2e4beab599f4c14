//! What callbacks are told. `wit/events.wit` gives the meaning of each field.

use std::path::PathBuf;
use std::sync::Arc;

use drover_value::{Diagnostic, Map, Origin, Value};

#[derive(Clone, Debug)]
pub enum Event {
    PlaybookStart(PathBuf),
    PlayStart(Play),
    NoHostsMatched,
    NoHostsRemaining,
    TaskStart(Arc<Task>),
    HostStart { host: Arc<str>, task: Arc<Task> },
    Retry { outcome: Outcome, retries_left: u32 },
    Diff { host: Arc<str>, task: Arc<Task>, diff: Value },
    ItemResult(Outcome),
    HostResult(Outcome),
    Included { task: Arc<Task>, source: String, hosts: Vec<Arc<str>>, label: Option<Value> },
    Notified { host: Arc<str>, handler: String },
    Log(String),
    Warning(Diagnostic),
    Error(Diagnostic),
    Stats(Vec<(Arc<str>, HostStats)>),
}

#[derive(Clone, Debug)]
pub struct Play {
    pub id: u64,
    pub name: String,
    pub strategy: &'static str,
    pub check_mode: bool,
    pub hosts: Vec<Arc<str>>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub id: u64,
    pub name: String,
    pub action: Arc<str>,
    pub kind: TaskKind,
    pub handler: bool,
    pub role: Option<Arc<str>>,
    pub check_mode: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    Action,
    Inclusion,
    Meta,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub host: Arc<str>,
    pub task: Arc<Task>,
    pub status: Status,
    pub delegate: Option<Delegate>,
    pub label: Option<Value>,
    pub result: Map,
    pub looped: bool,
    pub verbose: bool,
    pub ignored: bool,
    pub error: Option<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok,
    Changed,
    Skipped,
    Failed,
    Unreachable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delegate {
    pub name: Arc<str>,
    pub address: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostStats {
    pub ok: u32,
    pub changed: u32,
    pub unreachable: u32,
    pub failed: u32,
    pub skipped: u32,
    pub rescued: u32,
    pub ignored: u32,
}
