//! Runs a module: its controller half if it has one, and else its half on the target.

use std::sync::Arc;
use std::time::Duration;

use drover_playbook::Keyword;
use drover_plugin::{Binding, Place, Plugin};
use drover_transport::{Endpoint, Route};
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::Change;
use indexmap::IndexMap;
use parking_lot::Mutex;

use super::{ACTION_FAILED, Call};
use crate::pipeline::{Effect, Report};
use crate::plugins::{Interruption, Occasion, TaskProject, TaskTarget, skipped_in_check_mode};

const MODULE_FAILED: &str = "Task failed: Module failed";

pub(super) fn run(call: &Call, plugin: &Plugin) -> Result<Report> {
    let (services, declaration) = (&call.job.engine().services, plugin.declaration());
    let checked = match services.check_arguments(plugin, &call.arguments) {
        Ok(arguments) => arguments,
        Err(cause) => return Ok(Report::failure(cause, MODULE_FAILED)),
    };
    let route = call.connection().route()?;
    let binding = Binding {
        given: call.arguments.clone(),
        checked,
        search_path: call.job.assignment.context.search_path(),
        check_mode: call.modes.check,
        is_local: route.endpoint == Endpoint::Local,
    };
    let target = Arc::new(target(call, plugin, route, &binding)?);
    let outcome = if !declaration.has_controller_half() {
        target.run_checked(plugin, target.rights.clone(), binding.checked, Vec::new())
    } else if call.modes.check && !declaration.check_mode {
        Ok(skipped_in_check_mode(plugin))
    } else {
        control(call, &target, binding)
    };
    let interruption = target.interruption.lock().take();
    Ok(match (interruption, outcome) {
        (Some(interruption), _) => interrupted(interruption),
        (None, Ok(result)) => {
            let facts = result.get("ansible_facts").and_then(Value::as_map);
            // A fact outranks the inventory, so a role's own module could otherwise set any variable.
            if let Some(facts) = facts.filter(|_| !plugin.package.bundled) {
                call.job.ceilings().check_definitions(&call.job.assignment.context.author, facts)?;
            }
            interpret(call, &result)
        }
        (None, Err(cause)) => Report::failure(cause, ACTION_FAILED),
    })
}

fn control(call: &Call, target: &Arc<TaskTarget>, binding: Binding) -> Result<Map> {
    let (services, context, plugin) =
        (&call.job.engine().services, &call.job.assignment.context, &target.plugin);
    let rights = services.policy.rights(plugin, Place::Controller, &context.author, &binding)?;
    let permit = services.permit(plugin, Place::Controller, Arc::new(rights), &target.occasion)?;
    let project = TaskProject {
        services: services.clone(),
        context: context.clone(),
        occasion: target.occasion.clone(),
        scope: call.scope.by(&context.author).into_owned(),
        third_party: (!plugin.package.bundled).then(|| permit.clone()),
        on_target: binding.is_local.then(|| target.rights.clone()),
    };
    services.sandbox.control(plugin, binding.checked, call.modes, Arc::new(project), target.clone(), permit)
}

fn target(call: &Call, plugin: &Plugin, route: Route, binding: &Binding) -> Result<TaskTarget> {
    let task = &call.job.assignment.task;
    let rights =
        call.job.engine().services.policy.rights(plugin, Place::Target, &task.context.author, binding)?;
    let seconds = task
        .keywords()
        .integer(Keyword::Timeout, &call.scope)?
        .and_then(|seconds| u32::try_from(seconds).ok());
    let period = seconds.filter(|seconds| *seconds > 0).map(|seconds| Duration::from_secs(seconds.into()));
    Ok(TaskTarget {
        run: call.job.engine().clone(),
        plugin: plugin.clone(),
        rights: Arc::new(rights),
        occasion: Occasion {
            delegate: call.delegation.map(|delegation| delegation.host.clone()),
            ..call.job.assignment.occasion(call.job.host)
        },
        directory: binding.is_local.then(|| task.context.base.to_path_buf()),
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
        call.job.warn(Diagnostic::new(warning));
    }
    match result.get("ansible_facts").and_then(Value::as_map) {
        Some(facts) => report.causing(Effect::Learn(Change::Facts(facts.clone()))),
        None => report,
    }
}
