//! The data in the page. `page/run.js` has the same types.

use drover_sdk::events::{self, HostStats};
use serde::Serialize;

use crate::texts::{TextId, Texts};

/// Since the first event.
pub type Microseconds = u64;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub playbooks: Vec<String>,
    /// Seconds since 1970.
    pub began: f64,
    pub duration: Microseconds,
    /// Absent until the run ends.
    pub exit_code: Option<u8>,
    pub check_mode: bool,
    pub diff_mode: bool,
    pub hosts: Vec<String>,
    pub tasks: Vec<Task>,
    pub steps: Vec<Step>,
    pub notifications: Vec<Notification>,
    pub denials: Vec<Denial>,
    pub warnings: Vec<Problem>,
    pub errors: Vec<Problem>,
    /// Absent if the last playbook was cut short.
    pub recap: Option<Vec<Counts>>,
    /// The warnings and denials that there was no room for.
    pub omitted: usize,
    pub texts: Texts,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: TextId,
    pub action: TextId,
    pub play: TextId,
    pub place: TextId,
    pub handler: bool,
    pub check_mode: bool,
}

/// One task on one host. There may be very many, so what is empty is left out.
#[derive(Default, Serialize)]
pub struct Step {
    pub host: usize,
    pub task: usize,
    pub start: Microseconds,
    pub end: Microseconds,
    #[serde(flatten)]
    pub details: Details,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// The parts that there was no room for.
    #[serde(rename = "omittedParts", skip_serializing_if = "is_zero")]
    pub omitted_parts: usize,
    /// The bytes that its parts take.
    #[serde(skip)]
    pub weight: usize,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Part {
    Item { label: TextId, details: Details },
    Retry { left: u32, details: Details },
    Diff { text: TextId },
    Inclusion { source: TextId },
}

/// How a task, an item or an attempt went.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delegate: Option<TextId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    /// The result's keys and values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<[TextId; 2]>,
    #[serde(skip_serializing_if = "is_zero")]
    pub omitted_fields: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Changed,
    Skipped,
    Failed,
    Unreachable,
    Ignored,
    #[default]
    Unfinished,
}

#[derive(Serialize)]
pub struct Problem {
    pub message: TextId,
    /// With its origin, the quoted line and a hint.
    pub report: TextId,
}

#[derive(Serialize)]
pub struct Notification {
    pub host: usize,
    pub handler: TextId,
}

#[derive(Serialize)]
pub struct Denial {
    pub host: Option<usize>,
    pub task: Option<usize>,
    pub step: Option<usize>,
    pub plugin: TextId,
    pub action: TextId,
    pub subject: TextId,
}

#[derive(Serialize)]
pub struct Counts {
    host: usize,
    ok: u32,
    changed: u32,
    unreachable: u32,
    failed: u32,
    skipped: u32,
    rescued: u32,
    ignored: u32,
}

impl Counts {
    pub fn new(host: usize, stats: &HostStats) -> Self {
        let &HostStats { ok, changed, unreachable, failed, skipped, rescued, ignored, .. } = stats;
        Self { host, ok, changed, unreachable, failed, skipped, rescued, ignored }
    }
}

impl Status {
    pub fn of(outcome: &events::Outcome) -> Self {
        match outcome.status {
            events::Status::Ok => Self::Ok,
            events::Status::Changed => Self::Changed,
            events::Status::Skipped => Self::Skipped,
            _ if outcome.ignored => Self::Ignored,
            events::Status::Failed => Self::Failed,
            events::Status::Unreachable => Self::Unreachable,
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Unreachable)
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
