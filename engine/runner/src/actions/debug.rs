use drover_template::Notes;
use drover_value::{Diagnostic, Result, Value};

use super::Call;
use crate::pipeline::Report;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["msg", "var", "verbosity"])?;
    if call.arguments.contains("msg") && call.arguments.contains("var") {
        return Err(Diagnostic::new("parameters are mutually exclusive: msg|var"));
    }
    if call.integer("verbosity")?.unwrap_or(0) > call.modes.verbosity.into() {
        let reason = "Verbosity threshold not met.";
        return Ok(Report::default()
            .with("skipped", true)
            .with("msg", reason)
            .with("skipped_reason", reason));
    }
    let report = Report { verbose: true, ..Report::default() };
    let Some(expression) = call.argument(&["var"]) else {
        return Ok(report.with("msg", call.arguments.get("msg").cloned().unwrap_or("Hello world!".into())));
    };
    let Some(expression) = expression.as_text() else {
        let cause =
            format!("'var' must be a variable's name, not the {} {expression:?}.", expression.type_name());
        return Err(Diagnostic::new(cause).hint("leave the braces out, or use 'msg'"));
    };
    let value = match call.scope.expression(expression) {
        Err(fault) if !fault.is_undefined() && expression.origin().is_none() => return Err(fault.cause),
        value => value.unwrap_or_else(Value::from),
    };
    let notes = Notes::default();
    let shown = notes.mark(&value);
    for cause in notes.into_causes() {
        if cause.is_denial() {
            return Err(cause);
        }
        call.job.warn(cause.at(expression.origin()));
    }
    Ok(report.with(expression, shown))
}
