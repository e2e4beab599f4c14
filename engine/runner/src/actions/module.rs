//! Runs a module: its controller half if it has one, and else its half on the target.

use std::sync::Arc;
use std::time::Duration;

use drover_playbook::Keyword;
use drover_plugin::Plugin;
use drover_transport::Endpoint;
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::Change;
use indexmap::IndexMap;
use parking_lot::Mutex;

use super::{ACTION_FAILED, Call};
use crate::pipeline::{Effect, Report};
use crate::plugins::{Interruption, TaskProject, TaskTarget, skipped_in_check_mode};

const MODULE_FAILED: &str = "Task failed: Module failed";

pub(super) fn run(call: &Call, plugin: &Plugin) -> Result<Report> {
    let (services, declaration) = (&call.job.engine().services, plugin.declaration());
    let arguments = match plugin.check_arguments(&call.arguments) {
        Ok(arguments) => arguments,
        Err(cause) => return Ok(Report::failure(cause, MODULE_FAILED)),
    };
    let target = Arc::new(target(call, plugin)?);
    let outcome = if !declaration.has_controller_half() {
        target.run_checked(plugin, arguments, Vec::new())
    } else if call.modes.check && !declaration.check_mode {
        Ok(skipped_in_check_mode(plugin))
    } else {
        let project = Arc::new(TaskProject::new(services, &call.job.assignment.context, &call.scope));
        services.sandbox.control(plugin, arguments, call.modes, project, target.clone(), services.clone())
    };
    let interruption = target.interruption.lock().take();
    Ok(match (interruption, outcome) {
        (Some(interruption), _) => interrupted(interruption),
        (None, Ok(result)) => interpret(call, &result),
        (None, Err(cause)) => Report::failure(cause, ACTION_FAILED),
    })
}

fn target(call: &Call, plugin: &Plugin) -> Result<TaskTarget> {
    let task = &call.job.assignment.task;
    let route = call.connection().route()?;
    let seconds = task
        .keywords()
        .integer(Keyword::Timeout, &call.scope)?
        .and_then(|seconds| u32::try_from(seconds).ok());
    let period = seconds.filter(|seconds| *seconds > 0).map(|seconds| Duration::from_secs(seconds.into()));
    Ok(TaskTarget {
        run: call.job.engine().clone(),
        plugin: plugin.clone(),
        directory: (route.endpoint == Endpoint::Local).then(|| task.context.base.to_path_buf()),
        route,
        modes: call.modes,
        environment: environment(call)?,
        limit: period.map(|period| (period, tokio::time::Instant::now() + period)),
        interruption: Mutex::default(),
    })
}

/// Every `environment` around the task, with the inner ones on top.
fn environment(call: &Call) -> Result<Vec<(String, String)>> {
    let task = &call.job.assignment.task;
    let mut variables = IndexMap::new();
    for stated in task.keywords().all(Keyword::Environment) {
        let value = match call.scope.resolve(&stated.value) {
            // A play's environment may well be built from the facts that are about to be gathered.
            Err(fault) if fault.is_undefined() && task.implicit => continue,
            resolved => resolved.map_err(|fault| stated.blame(fault.cause))?,
        };
        for part in value.one_or_many().iter().filter(|part| part.is_truthy()) {
            let cause = || Diagnostic::new(format!("It must be a mapping, not a {}.", part.type_name()));
            let entries = part.as_map().ok_or_else(|| stated.blame(cause()))?;
            variables.extend(entries.iter().map(|(name, value)| (name.to_string(), value.to_string())));
        }
    }
    Ok(variables.into_iter().collect())
}

fn interrupted(interruption: Interruption) -> Report {
    let mut report = Report::default();
    match interruption {
        Interruption::Unreachable(cause) => {
            report.fail(cause);
            report.with("failed", false).with("unreachable", true)
        }
        Interruption::TimedOut(period) => {
            report.fail(Diagnostic::new(format!("Timed out after {} second(s).", period.as_secs())));
            report.with("timedout", Map::new().with("period", period.as_secs()))
        }
    }
}

/// Makes a report of what a module returned.
fn interpret(call: &Call, result: &Map) -> Report {
    let mut report = Report::default().with("ansible_parsed", true);
    report.result.update(result);
    for (stream, lines) in [("stdout", "stdout_lines"), ("stderr", "stderr_lines")] {
        if let Some(text) = result.get(stream).and_then(Value::as_str).filter(|_| !result.contains(lines)) {
            report.result.insert(lines, Value::from_iter(drover_pytext::split_lines(text)));
        }
    }
    if !result.contains("failed") && result.get("rc").is_some_and(|code| code.to_integer() != Some(0)) {
        report.result.insert("failed", true);
    }
    if report.result.is_set("failed") {
        let message = result.get("msg").map_or("Unknown error.".to_owned(), Value::to_string);
        report.blame(Diagnostic::new(message).during(MODULE_FAILED));
    }
    for warning in result.get("warnings").map_or(&[][..], Value::one_or_many) {
        call.job.engine().events().warn(Diagnostic::new(warning));
    }
    match result.get("ansible_facts").and_then(Value::as_map) {
        Some(facts) => report.causing(Effect::Learn(Change::Facts(facts.clone()))),
        None => report,
    }
}
