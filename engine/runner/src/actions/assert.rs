//! `assert` and `fail`.

use drover_value::{Diagnostic, Result, Text, Value};

use super::{ACTION_FAILED, Call};
use crate::pipeline::Report;

pub(super) fn fail(call: &Call) -> Result<Report> {
    call.accept(&["msg"])?;
    Ok(failure(call.argument(&["msg"]).cloned().unwrap_or("Failed as requested from task".into())))
}

pub(super) fn assert(call: &Call) -> Result<Report> {
    call.accept(&["fail_msg", "msg", "quiet", "success_msg", "that"])?;
    let that = call.argument(&["that"]).ok_or_else(|| Diagnostic::new("missing required arguments: that"))?;
    let verbose = !call.flag("quiet")?.unwrap_or(false);
    for condition in conditions(call, that).one_or_many() {
        if !call.scope.condition(condition)? {
            let message = call.argument(&["fail_msg", "msg"]).cloned().unwrap_or("Assertion failed".into());
            let assertion = condition.as_str().map_or_else(|| condition.clone(), Value::from);
            return Ok(Report { verbose, ..failure(message) }
                .with("evaluated_to", false)
                .with("assertion", assertion));
        }
    }
    let message = call.argument(&["success_msg"]).cloned().unwrap_or("All assertions passed".into());
    Ok(Report { verbose, ..Report::default() }.with("msg", message))
}

/// One template may give the whole list.
fn conditions(call: &Call, that: &Value) -> Value {
    let resolved =
        that.as_text().is_some_and(Text::is_template).then(|| call.scope.resolve(that).ok()).flatten();
    resolved.filter(|resolved| resolved.as_list().is_some()).unwrap_or_else(|| that.clone())
}

fn failure(message: Value) -> Report {
    Report::failure(Diagnostic::new(&message), ACTION_FAILED).with("msg", message)
}
