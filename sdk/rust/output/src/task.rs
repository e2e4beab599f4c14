//! How callbacks speak of a task.

use drover_sdk::events::{Location, Outcome, Play, Status, TaskKind, TaskStart};

/// Its name and then its arguments, as in `greet msg=hello, verbosity=1`.
pub fn with_arguments(TaskStart { task, arguments, .. }: &TaskStart) -> String {
    let pairs = Vec::from_iter(arguments.iter().map(|(name, value)| format!("{name}={value}")));
    match pairs.is_empty() {
        true => task.name.trim().to_owned(),
        false => format!("{} {}", task.name.trim(), pairs.join(", ")),
    }
}

/// As `PATH:LINE`, or empty where that isn't known.
pub fn path(Location { path, line, .. }: &Location) -> String {
    if *line == 0 { String::new() } else { format!("{path}:{line}") }
}

/// Ansible reports no result for a `meta` task that took effect.
pub fn is_silent(outcome: &Outcome) -> bool {
    outcome.task.kind == TaskKind::Meta && outcome.status == Status::Ok
}

/// Whether the play's hosts take each task together.
pub fn is_in_lockstep(play: &Play) -> bool {
    !matches!(play.strategy.as_str(), "free" | "host_pinned")
}
