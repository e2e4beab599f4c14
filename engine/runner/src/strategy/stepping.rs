//! `--start-at-task` and `--step`.

use std::sync::atomic::Ordering;

use drover_playbook::Task;
use drover_plugin::event;
use drover_value::{Diagnostic, Result};

use crate::Run;

/// Whether the task to start at has been reached. Facts are gathered before it all the same.
pub(super) fn has_started(run: &Run, task: &Task) -> bool {
    let Some(wanted) = run.options.start_at_task.as_ref().filter(|_| run.is_seeking() && !task.implicit)
    else {
        return true;
    };
    let pattern = glob::Pattern::new(wanted).ok();
    let matches =
        |name: &str| name == wanted || pattern.as_ref().is_some_and(|pattern| pattern.matches(name));
    let found = task.name.as_deref().is_some_and(matches) || matches(&task.title(task.name.as_deref()));
    run.seeking.store(!found, Ordering::Relaxed);
    found
}

/// `alone` is the host, if it goes its own way.
pub(super) fn confirm(run: &Run, task: &event::Task, alone: Option<&str>) -> Result<bool> {
    let mut stepping = run.stepping.lock();
    if !*stepping {
        return Ok(true);
    }
    let kind = if task.handler { "HANDLER" } else { "TASK" };
    let host = alone.map(|host| format!(" on {host}")).unwrap_or_default();
    run.events().say(format!("Perform task: {kind}: {}{host} (N)o/(y)es/(c)ontinue: ", task.name));
    let ended = || Diagnostic::new("--step got no answer, because the input has ended.");
    let answer = std::io::stdin().lines().next().ok_or_else(ended)?.map_err(Diagnostic::new)?;
    match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => {}
        "c" | "continue" => *stepping = false,
        _ => return Ok(false),
    }
    Ok(true)
}
