//! `raw`: a command for the login's shell, with no agent.

use drover_playbook::Keyword;
use drover_transport::{RawOutput, RawRequest, Route, TransportError};
use drover_value::{Diagnostic, Result, Value};
use tokio::runtime::Handle;

use super::module::interrupted;
use super::{ACTION_FAILED, Call};
use crate::pipeline::Report;
use crate::plugins::Interruption;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["cmd", "executable"])?;
    call.job.ceilings().forbid(&call.job.assignment.context.author, "use 'raw'")?;
    let command = call.text("cmd").ok_or_else(|| Diagnostic::new("'raw' needs a command."))?;
    if call.job.assignment.task.keywords().all(Keyword::Environment).any(|stated| stated.value.is_truthy()) {
        call.job.warn(Diagnostic::new("raw module does not support the environment keyword"));
    }
    if call.modes.check {
        return Ok(Report::default().with("skipped", true));
    }
    let command = match call.text("executable").filter(|shell| !shell.is_empty()) {
        Some(shell) => format!("{shell} -c {}", quote(&command)?),
        None => command,
    };
    Ok(execute(call, &call.route("raw")?, command, None).map_or_else(|report| *report, report))
}

pub(super) fn quote(text: &str) -> Result<String> {
    Ok(shlex::try_quote(text)
        .map_err(|_| Diagnostic::new("A command can't hold a null character."))?
        .into_owned())
}

/// The error is the task's report.
pub(super) fn execute(
    call: &Call,
    route: &Route,
    command: String,
    input: Option<Vec<u8>>,
) -> Result<RawOutput, Box<Report>> {
    let request = RawRequest { command, input, directory: call.job.assignment.context.base.to_path_buf() };
    let running = call.job.engine().connections.run_raw(route, request);
    let outcome = Handle::current().block_on(async {
        match call.limit {
            Some(limit) => tokio::time::timeout(limit, running).await.map_err(|_| limit),
            None => Ok(running.await),
        }
    });
    Err(Box::new(match outcome {
        Ok(Ok(output)) => return Ok(output),
        Ok(Err(TransportError::Failed(cause))) => Report::failure(cause, ACTION_FAILED),
        Ok(Err(TransportError::Unreachable(cause))) => interrupted(Interruption::Unreachable(cause)),
        Err(limit) => interrupted(Interruption::TimedOut(limit)),
    }))
}

pub(super) fn report(RawOutput { code, stdout, stderr }: RawOutput) -> Report {
    let mut report = match code {
        0 => Report::default(),
        _ => Report::failure(Diagnostic::new("non-zero return code"), ACTION_FAILED),
    };
    for (name, bytes) in [("stdout", stdout), ("stderr", stderr)] {
        let text = drover_pytext::decode_os_text(&bytes);
        report.result.insert(format!("{name}_lines"), Value::from_iter(drover_pytext::split_lines(&text)));
        report.result.insert(name, text);
    }
    report.with("rc", code).with("changed", true)
}
