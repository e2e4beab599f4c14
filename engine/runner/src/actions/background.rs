//! `async` and `poll`.

use std::time::{Duration, Instant};

use drover_playbook::{ActionKind, Keyword};
use drover_plugin::event::Status;
use drover_plugin::{Kind, Modes};
use drover_transport::Background;
use drover_value::{Diagnostic, Map, Result, Value};

use super::module::{self, interrupted};
use super::{ACTION_FAILED, Call};
use crate::pipeline::Report;
use crate::plugins::Interruption;

/// The time between looks at a job doubles from the first to the second, whatever `poll` is.
const PAUSES: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(1));

/// How long after its limit a job has to report that it has passed it.
const GRACE: Duration = Duration::from_secs(5);

pub(super) fn seconds(call: &Call) -> Result<Option<u64>> {
    let seconds = call.job.assignment.task.keywords().integer(Keyword::Async, &call.scope)?;
    Ok(seconds.filter(|seconds| *seconds > 0).map(|seconds| seconds.min(u32::MAX.into()) as u64))
}

pub(super) fn run(call: &Call, kind: &ActionKind, seconds: u64) -> Result<Report> {
    let (run, task) = (call.job.engine(), &call.job.assignment.task);
    let plugin = match kind {
        ActionKind::Module(plugin) if plugin.declaration().supports_async() => plugin,
        _ => {
            let cause = format!("This action ({}) does not support async.", task.action.name);
            let report = Report::failure(Diagnostic::new(&cause), ACTION_FAILED);
            return Ok(report.with("msg", cause));
        }
    };
    call.job.ceilings().forbid(&task.context.author, "use 'async'")?;
    if run.services.audit.is_some() {
        let gap = Diagnostic::new("The audit log has nothing of what an async job does.");
        if !plugin.package.bundled {
            return Err(gap.hint("run it without async, or without --audit"));
        }
        call.job.warn(gap);
    }
    let poll =
        task.keywords().integer(Keyword::Poll, &call.scope)?.unwrap_or(run.settings().poll_interval.into());
    let directory = call.connection().job_directory()?;
    let started = module::run(call, plugin, Some(Background { directory: directory.clone(), seconds }))?;
    match (started.result.get("ansible_job_id"), u32::try_from(poll)) {
        (Some(id), Ok(poll @ 1..)) => {
            let job = Job { call, id: id.to_string(), directory };
            job.wait(Duration::from_secs(seconds), Duration::from_secs(poll.into()))
        }
        _ => Ok(started),
    }
}

struct Job<'a> {
    call: &'a Call<'a>,
    id: String,
    directory: String,
}

impl Job<'_> {
    /// A host that can't be reached is tried again, since the job may be what has cut it off.
    fn wait(&self, limit: Duration, poll: Duration) -> Result<Report> {
        let (start, mut pause, mut next_word) = (Instant::now(), PAUSES.0, poll);
        loop {
            std::thread::sleep(pause);
            pause = (pause * 2).min(PAUSES.1);
            let report = self.ask("status")?;
            if report.result.is_set("finished") || report.status() == Status::Failed {
                self.announce(&report, true);
                return self.ask("cleanup").map(|_| report);
            } else if let Some(timeout) = self.call.limit.filter(|timeout| start.elapsed() > *timeout) {
                return Ok(interrupted(Interruption::TimedOut(timeout)));
            } else if start.elapsed() > limit + GRACE {
                let cause =
                    format!("async task did not complete within the requested time - {}s", limit.as_secs());
                let report = Report::failure(Diagnostic::new(cause), ACTION_FAILED)
                    .with("async_result", report.result);
                self.announce(&report, false);
                return Ok(report);
            } else if start.elapsed() >= next_word && report.status() != Status::Unreachable {
                self.announce(&report, false);
                next_word += poll;
            }
        }
    }

    fn ask(&self, mode: &str) -> Result<Report> {
        let plugin = self.call.job.engine().services.find(Kind::Module, "ansible.builtin.async_status")?;
        let arguments = Map::new().with("jid", self.id.as_str()).with("mode", mode);
        let call = Call {
            arguments: arguments.with("_async_dir", Value::from(self.directory.as_str())),
            scope: self.call.scope.clone(),
            modes: Modes { check: false, ..self.call.modes },
            ..*self.call
        };
        module::run(&call, &plugin, None)
    }

    fn announce(&self, report: &Report, finished: bool) {
        self.call.job.announce_poll(report, self.call.view, &self.id, finished);
    }
}
