//! One item of a loop, or the whole of a task that has none.

use std::time::Duration;

use drover_playbook::Keyword;
use drover_plugin::Modes;
use drover_plugin::event::{Status, Topic};
use drover_value::{Diagnostic, Result, Value};
use drover_vars::{Change, View};

use super::{Delegation, Effect, Job, Report};
use crate::actions::{Call, skipped_meta};
use crate::{Abort, Exit};

impl Job<'_> {
    /// `view` carries what later items may see of this one. `loop_error` fails the task unless
    /// its condition skips it.
    pub(super) fn item(&self, view: &mut View, loop_error: Option<Diagnostic>) -> Report {
        let failed = |cause| {
            let mut report = Report::default();
            report.fail(cause);
            report
        };
        let mut report = match self.delegate(view) {
            Err(cause) => Report { delegate: self.delegate_as_written(), ..failed(cause) },
            Ok(delegation) => {
                let report = self.if_wanted(view, delegation.as_ref(), loop_error).unwrap_or_else(failed);
                Report { delegate: delegation.map(|delegation| delegation.shown), ..report }
            }
        };
        self.classify(&mut report, view);
        self.list_warnings(&mut report);
        report
    }

    fn if_wanted(
        &self,
        view: &mut View,
        delegation: Option<&Delegation>,
        loop_error: Option<Diagnostic>,
    ) -> Result<Report> {
        let task = &self.assignment.task;
        let meta = task.action.meta();
        if let Some(meta) = meta.filter(|meta| !meta.takes_condition()) {
            if let Some(when) = task.keywords().stated(Keyword::When) {
                let warning = format!("{} task does not support when conditional", meta.name());
                self.engine().events().warn(Diagnostic::new(warning).at(&when.origin));
            }
            return self.attempts(view, delegation);
        }
        match (task.keywords().first_false(Keyword::When, &view.scope()), loop_error) {
            (Ok(Some(condition)), _) => {
                // As plain text, or reading the registered result would evaluate it again.
                let condition = condition.as_str().map_or_else(|| condition.clone(), Value::from);
                let skipped = match meta {
                    Some(meta) => skipped_meta(meta, self),
                    None => {
                        Report::skipped("Conditional result was False").with("false_condition", condition)
                    }
                };
                self.register_locally(&skipped, view);
                Ok(skipped)
            }
            (_, Some(cause)) => Err(cause),
            (Err(cause), None) if meta.is_some() => {
                Ok(Report::default().causing(Effect::Abort(cause.into())))
            }
            (Err(cause), None) => Err(cause.during("A 'when' expression failed")),
            (Ok(None), None) => self.attempts(view, delegation),
        }
    }

    /// Runs the action once, and judges its result.
    pub(super) fn attempt(
        &self,
        view: &mut View,
        delegation: Option<&Delegation>,
        attempt: Option<u32>,
    ) -> Result<Report> {
        let (run, keywords, scope) = (self.engine(), self.assignment.task.keywords(), view.scope());
        keywords.check_literals()?;
        let modes = Modes {
            check: keywords.flag(Keyword::CheckMode, &scope)?.unwrap_or(run.options.check),
            diff: keywords.flag(Keyword::Diff, &scope)?.unwrap_or(run.settings().diff_always),
            verbosity: run.settings().verbosity,
            live: run.events().are_wanted(Topic::Output)
                && !run.services.hides(&self.assignment.occasion(self.host)),
        };
        let notify = keywords.value(Keyword::Notify, &scope)?.unwrap_or_default();
        let teaches = delegation.filter(|_| self.is_set(Keyword::DelegateFacts, &scope));
        // Ansible would not have started, so neither `rescue` nor `ignore_errors` may go on without it.
        if let Some(cause) = self.missing_module(&scope) {
            return Ok(Report::default().causing(Effect::Abort(Abort { cause, exit: Exit::Unreadable })));
        }
        let (kind, arguments) = self.arguments(&scope)?;
        crate::convoy::check()?;
        let limit = time_limit(
            keywords.integer(Keyword::Timeout, &scope)?.unwrap_or(run.settings().task_timeout.into()),
        )?;
        let mut report = Call { job: self, view, scope, delegation, arguments, modes, limit }.run(&kind)?;

        report.shows_diff = modes.diff;
        for effect in std::mem::take(&mut report.effects) {
            if let Effect::Learn(Change::Set(variables) | Change::Included(variables)) = &effect {
                self.ceilings().check_definitions(&self.assignment.context.author, variables)?;
                run.reader.warn_of_reserved(variables);
            }
            report.effects.push(match (effect, teaches) {
                (Effect::Learn(change), Some(delegation)) => Effect::Teach(delegation.owner.clone(), change),
                (effect, _) => effect,
            });
        }
        let names = notify
            .one_or_many()
            .iter()
            .map(|name| name.as_text().cloned().unwrap_or_else(|| name.to_string().into()));
        report.effects.extend(names.map(Effect::Notify));
        if let Some(attempt) = attempt {
            report.result.insert("attempts", attempt);
        }
        if report.status() != Status::Unreachable {
            self.judge(&mut report, view);
        }
        Ok(report)
    }
}

fn time_limit(seconds: i128) -> Result<Option<Duration>> {
    match seconds {
        0 => Ok(None),
        1..=100_000_000 => Ok(Some(Duration::from_secs(seconds as u64))),
        _ => {
            Err(Diagnostic::new(format!("Timeout {seconds} is invalid, it must be between 0 and 100000000.")))
        }
    }
}
