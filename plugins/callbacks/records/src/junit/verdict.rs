//! Whether a result counts as a test that passed.

use drover_output::json;
use drover_sdk::Value;
use drover_sdk::events::{Outcome, Status};
use serde::Deserialize;

pub enum Verdict {
    Passed {
        output: String,
    },
    Skipped {
        reason: String,
    },
    /// A loop that failed, or a success that the rules count against the task.
    Failure {
        message: String,
        output: String,
    },
    Error {
        message: String,
        output: String,
    },
}

impl Verdict {
    pub fn is_bad(&self) -> bool {
        matches!(self, Self::Failure { .. } | Self::Error { .. })
    }
}

#[derive(Deserialize)]
pub struct Rules {
    fail_on_change: bool,
    fail_on_ignore: bool,
}

impl Rules {
    pub fn judge(&self, outcome: &Outcome, verbosity: u8) -> Verdict {
        let text = |key| outcome.result.get(key).map(Value::to_string);
        if outcome.status == Status::Skipped {
            return Verdict::Skipped { reason: text("skip_reason").unwrap_or_else(|| "skipped".into()) };
        }
        let output = json::result(outcome, verbosity, Some(0));
        if self.passes(outcome) {
            return Verdict::Passed { output };
        }
        let message = text("msg").or(text("censored"));
        let message = message.unwrap_or_else(|| format!("rc={}", text("rc").unwrap_or_else(|| "0".into())));
        if !has_failed(outcome) || outcome.looped {
            return Verdict::Failure { message, output };
        }
        match &outcome.error {
            Some(error) => Verdict::Error {
                message: error.message.clone(),
                output: format!("{}\n\n{output}", error.report.trim_end()),
            },
            None => Verdict::Error { message, output },
        }
    }

    fn passes(&self, outcome: &Outcome) -> bool {
        let failed = has_failed(outcome) && (self.fail_on_ignore || !outcome.ignored)
            || self.fail_on_change && outcome.result.is_set("changed");
        match &outcome.task.name {
            // A host that wasn't reached has tested nothing, so it is never the failure that was hoped for.
            _ if outcome.status == Status::Unreachable => !failed,
            name if failed && name.contains("EXPECTED FAILURE") => true,
            name if name.contains("TOGGLE RESULT") => failed,
            _ => !failed,
        }
    }
}

fn has_failed(outcome: &Outcome) -> bool {
    matches!(outcome.status, Status::Failed | Status::Unreachable)
}
