//! What callbacks are told. `wit/events.wit` gives the meaning of each field.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use drover_value::{Diagnostic, Map, Origin, Value};

use crate::Channel;

#[derive(Clone, Debug)]
pub struct Timed {
    pub time: SystemTime,
    pub event: Event,
}

/// Declares each event once, with the topic of the same name.
macro_rules! events {
    ($($name:ident $(($payload:ty))? $({ $($field:ident: $type:ty),* })?,)*) => {
        #[derive(Clone, Debug)]
        pub enum Event {
            $($name $(($payload))? $({ $($field: $type),* })?,)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Topic {
            $($name,)*
        }

        impl Event {
            pub fn topic(&self) -> Topic {
                match self {
                    $(Self::$name { .. } => Topic::$name,)*
                }
            }
        }
    };
}

events! {
    PlaybookStart(PathBuf),
    PlayStart(Play),
    NoHostsMatched,
    NoHostsRemaining,
    TaskStart { task: Arc<Task>, arguments: Map, tags: Vec<Arc<str>> },
    HostStart { host: Arc<str>, task: Arc<Task> },
    Output { host: Arc<str>, task: Arc<Task>, pipe: Channel, text: String },
    Retry { outcome: Outcome, retries_left: u32 },
    AsyncPoll { outcome: Outcome, job: String, finished: bool },
    Diff { host: Arc<str>, task: Arc<Task>, diff: Value },
    ItemResult(Outcome),
    HostResult(Outcome),
    Included { task: Arc<Task>, source: String, hosts: Vec<Arc<str>>, label: Option<Value> },
    Notified { host: Arc<str>, handler: String },
    Denial(Denial),
    Log(String),
    Warning(Diagnostic),
    Error(Diagnostic),
    Stats(Stats),
    RunEnd(u8),
    Other { name: &'static str, details: Value },
}

/// A set of topics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Topics(u32);

impl Topics {
    pub fn has(self, topic: Topic) -> bool {
        self.0 & 1 << topic as u32 != 0
    }

    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

impl FromIterator<Topic> for Topics {
    fn from_iter<I: IntoIterator<Item = Topic>>(topics: I) -> Self {
        Self(topics.into_iter().fold(0, |bits, topic| bits | 1 << topic as u32))
    }
}

#[derive(Clone, Debug)]
pub struct Play {
    pub id: u64,
    pub name: String,
    pub patterns: Vec<String>,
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
    pub written_action: Arc<str>,
    pub kind: TaskKind,
    pub handler: bool,
    pub role: Option<Arc<str>>,
    pub loop_lookup: Option<Arc<str>>,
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

#[derive(Clone, Debug)]
pub struct Denial {
    pub host: Option<Arc<str>>,
    pub task: Option<Arc<Task>>,
    pub plugin: Arc<str>,
    pub action: &'static str,
    pub subject: String,
}

#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub hosts: Vec<(Arc<str>, HostStats)>,
    pub custom: Map,
    pub custom_by_host: Map,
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
