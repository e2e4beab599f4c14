//! `changed_when`, `failed_when` and `until`.

use std::time::Duration;

use drover_playbook::Keyword;
use drover_plugin::event::{Event, Status};
use drover_value::{Diagnostic, Result, Value};
use drover_vars::View;

use super::{Delegation, Effect, Job, Report};
use crate::actions::{ACTION_FAILED, MODULE_FAILED};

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
                return Ok(self.give_up(report.with("attempts", retries)));
            };
            report.delegate = delegation.map(|delegation| delegation.shown.clone());
            self.classify(&mut report, view);
            let outcome = self.outcome(&report.with("retries", retries.saturating_add(1)), None);
            (self.emit)(Event::Retry { outcome, retries_left });
            std::thread::sleep(delay);
        }
    }

    /// In Ansible a false `failed_when` outweighs an `until` that never held, and playbooks rely on it.
    fn give_up(&self, report: Report) -> Report {
        if report.result.get("failed_when_result").and_then(Value::as_bool) != Some(false) {
            return report.with("failed", true);
        }
        let warning =
            Diagnostic::new("The retries ran out, but the task doesn't fail because 'failed_when' is false.");
        self.engine().events().warn(warning.at(&self.assignment.task.origin));
        report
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
                    match (keyword, holds) {
                        (Keyword::FailedWhen, true) => {
                            fail_by(
                                report,
                                name,
                                Diagnostic::new("A 'failed_when' expression evaluated to 'True'."),
                            );
                        }
                        (Keyword::FailedWhen, false) => drop(report.suppress(name)),
                        _ => {}
                    }
                }
                Err(cause) => {
                    report.result.insert(record, cause.message.as_str());
                    fail_by(report, name, cause.during(format_args!("A '{name}' expression failed")));
                    return self.register_locally(report, view);
                }
            }
            self.register_locally(report, view);
        }
    }
}

/// The keyword's error takes the place of the action's. A message of the action's own stays.
fn fail_by(report: &mut Report, keyword: &str, cause: Diagnostic) {
    let earlier = report.suppress(keyword).map(|error| error.message);
    let by_module = earlier.as_ref().is_some_and(|message| message.starts_with(MODULE_FAILED));
    let error = cause.during(if by_module { MODULE_FAILED } else { ACTION_FAILED });
    let is_own = |message: &&Value| {
        message.is_truthy() && (earlier.is_none() || message.as_str() != earlier.as_deref())
    };
    if report.result.get("msg").filter(is_own).is_none() {
        report.result.insert("msg", error.message.as_str());
    }
    report.result.insert("failed", true);
    report.blame(error);
}
