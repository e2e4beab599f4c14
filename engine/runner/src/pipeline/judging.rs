//! `changed_when`, `failed_when` and `until`.

use std::time::Duration;

use drover_playbook::Keyword;
use drover_plugin::event::{Event, Status};
use drover_value::{Diagnostic, Result};
use drover_vars::View;

use super::{Delegation, Effect, Job, Report};

const USUAL_RETRIES: i128 = 3;
const USUAL_DELAY_SECONDS: f64 = 5.0;

impl Job<'_> {
    /// Runs the action until `until` holds, or without that until it succeeds, if it has `retries`.
    pub(super) fn attempts(&self, view: &mut View, delegation: Option<&Delegation>) -> Result<Report> {
        let keywords = self.assignment.task.keywords();
        let has_until = keywords.raw(Keyword::Until).is_some_and(|until| !until.one_or_many().is_empty());
        let retries =
            keywords.integer(Keyword::Retries, &view.scope())?.or(has_until.then_some(USUAL_RETRIES));
        let retries = u32::try_from(retries.unwrap_or(0).max(0)).unwrap_or(u32::MAX);
        if retries == 0 {
            return self.attempt(view, delegation, None);
        }
        let delay = keywords.number(Keyword::Delay, &view.scope())?.unwrap_or(USUAL_DELAY_SECONDS);
        let delay = Duration::try_from_secs_f64(delay).unwrap_or(Duration::from_secs(1));
        let mut attempt = 0;
        loop {
            attempt += 1;
            let mut report = self.attempt(view, delegation, Some(attempt))?;
            if report.status() == Status::Unreachable {
                return Ok(report);
            }
            let until = keywords.holds(Keyword::Until, &view.scope());
            let until = until.map_err(|cause| cause.during("An 'until' expression failed"))?;
            if until.unwrap_or(report.status() != Status::Failed) {
                return Ok(report);
            }
            // Ansible leaves the last try out of the count.
            let Some(retries_left) = retries.checked_sub(attempt) else {
                return Ok(report.with("attempts", retries).with("failed", true));
            };
            report.delegate = delegation.map(|delegation| delegation.shown.clone());
            self.classify(&mut report, view);
            let outcome = self.outcome(&report.with("retries", retries.saturating_add(1)), None);
            (self.emit)(Event::Retry { outcome, retries_left });
            std::thread::sleep(delay);
        }
    }

    /// Lets the task's own conditions, and later items, see the result, and applies those conditions.
    pub(super) fn judge(&self, report: &mut Report, view: &mut View) {
        let (task, keywords) = (&self.assignment.task, self.assignment.task.keywords());
        let conditions = [Keyword::ChangedWhen, Keyword::FailedWhen, Keyword::Until];
        if task.repeat.is_none() && conditions.iter().all(|keyword| keywords.stated(*keyword).is_none()) {
            return;
        }
        for effect in &report.effects {
            if let Effect::Learn(change) = effect {
                view.preview(change);
            }
        }
        self.register_locally(report, view);
        if report.status() == Status::Skipped {
            return;
        }
        for (keyword, flag) in [(Keyword::ChangedWhen, "changed"), (Keyword::FailedWhen, "failed")] {
            let (name, record) = (keyword.name(), format!("{}_result", keyword.name()));
            match keywords.holds(keyword, &view.scope()) {
                Ok(None) => continue,
                Ok(Some(holds)) => {
                    report.result.insert(flag, holds);
                    report.result.insert(record, holds);
                    if keyword == Keyword::FailedWhen {
                        overrule(report, holds);
                    }
                }
                Err(cause) => {
                    report.result.insert(record, cause.message.as_str());
                    report.fail(cause.during(format_args!("Action failed: A '{name}' expression failed")));
                    return self.register_locally(report, view);
                }
            }
            self.register_locally(report, view);
        }
    }
}

fn overrule(report: &mut Report, failed: bool) {
    match (failed, report.error.is_some()) {
        (true, false) => {
            let own_message = report.result.get("msg").cloned();
            report.fail(Diagnostic::new("Action failed: A 'failed_when' expression evaluated to 'True'."));
            if let Some(message) = own_message {
                report.result.insert("msg", message);
            }
        }
        (false, true) => {
            report.error = None;
            let exception = report.result.remove("exception");
            report.result.insert("failed_when_suppressed_exception", exception);
        }
        _ => {}
    }
}
