//! Runs a module: its controller half if it has one, and else its half on the target.

use std::sync::Arc;

use drover_plugin::{Binding, Place, Plugin};
use drover_transport::{Background, Endpoint, Route};
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::Change;

use super::{ACTION_FAILED, Call, MODULE_FAILED};
use crate::pipeline::{Effect, Report};
use crate::plugins::{Interruption, Occasion, Surroundings, TaskTarget};

pub(super) fn run(call: &Call, plugin: &Plugin, background: Option<Background>) -> Result<Report> {
    let (services, declaration) = (&call.job.engine().services, plugin.declaration());
    let checked = match services.check_arguments(plugin, &call.arguments) {
        Ok(arguments) => arguments,
        Err(cause) => return Ok(Report::failure(cause, MODULE_FAILED)),
    };
    let route = call.route(plugin.name())?;
    let invocation =
        call.connection().injects_invocation()?.then(|| Map::new().with("module_args", checked.clone()));
    let binding = Binding {
        given: call.arguments.clone(),
        checked,
        search_path: call.job.assignment.context.search_path(),
        check_mode: call.modes.check,
        is_local: route.endpoint == Endpoint::Local,
    };
    let target = TaskTarget { background, ..target(call, plugin, route, &binding)? };
    let outcome = if !declaration.has_controller_half() {
        target.run_checked(binding.checked, Vec::new())
    } else if call.modes.check && !declaration.check_mode {
        let message =
            format!("This action ({}) does not support check mode.", call.job.assignment.task.action.name);
        return Ok(Report::default().with("skipped", true).with("msg", message));
    } else {
        crate::convoy::wait_unless_led().and_then(|()| target.control(binding))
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
            let report = interpret(call, &result, plugin.package.bundled);
            invocation.into_iter().fold(report, |report, invocation| report.with("invocation", invocation))
        }
        (None, Err(cause)) => Report::failure(cause, ACTION_FAILED),
    })
}

fn target(call: &Call, plugin: &Plugin, route: Route, binding: &Binding) -> Result<TaskTarget> {
    let task = &call.job.assignment.task;
    let rights =
        call.job.engine().services.policy.rights(plugin, Place::Target, &task.context.author, binding)?;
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
        background: None,
        is_last: true,
        environment: call.environment()?,
        limit: call.limit.map(|period| (period, tokio::time::Instant::now() + period)),
        interruption: Arc::default(),
        surroundings: (plugin.declaration().has_controller_half() || plugin.package.script.is_some()).then(
            || {
                let context = call.job.assignment.context.clone();
                Surroundings { scope: call.scope.by(&context.author).into_owned(), context, rights: None }
            },
        ),
    })
}

pub(super) fn interrupted(interruption: Interruption) -> Report {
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
fn interpret(call: &Call, result: &Map, is_bundled: bool) -> Report {
    let mut report = Report::default().with("ansible_parsed", true);
    report.result.update(result);
    let mut take_flag = |key| report.result.remove(key).is_some_and(|flag| flag.is_truthy());
    (report.verbose, report.no_log) = (take_flag("_ansible_verbose_always"), take_flag("_ansible_no_log"));
    for (stream, lines) in [("stdout", "stdout_lines"), ("stderr", "stderr_lines")] {
        if let Some(text) = result.get(stream).and_then(Value::as_str).filter(|_| !result.contains(lines)) {
            report.result.insert(lines, Value::from_iter(drover_pytext::split_lines(text)));
        }
    }
    if !result.contains("failed") && result.get("rc").is_some_and(|code| code.to_integer() != Some(0)) {
        report.result.insert("failed", true);
        let notice = Diagnostic::deprecation("Inferring a task failure from a non-zero `rc` is deprecated.");
        if !is_bundled {
            call.job.warn(notice.hint("have the plugin set `failed`"));
        }
    }
    if report.result.is_set("failed") {
        let (message, exception) = (result.get("msg"), result.get("exception"));
        let cause = message.or(exception).map_or("Unknown error.".into(), Value::to_string);
        // After an exception, a Python module's `msg` has the context already.
        let error =
            Diagnostic::new(cause.trim_start_matches("Task failed: ").trim_start_matches("Module failed: "))
                .during(MODULE_FAILED);
        if message.is_none() && exception.is_some() {
            report.result.insert("msg", error.message.as_str());
        }
        report.blame(Diagnostic { hint: result.get("hint").map(Value::to_string), ..error });
    }
    for warning in result.get("warnings").map_or(&[][..], Value::one_or_many) {
        call.job.warn(Diagnostic::new(warning));
    }
    let notices = result.get("deprecations").map_or(&[][..], Value::one_or_many).iter();
    for message in notices.filter_map(|notice| notice.as_map()?.get("msg")) {
        call.job.warn(Diagnostic::deprecation(message));
    }
    match result.get("ansible_facts").and_then(Value::as_map) {
        Some(facts) => report.causing(Effect::Learn(Change::Facts(facts.clone()))),
        None => report,
    }
}
