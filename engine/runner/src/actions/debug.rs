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
        let cause = format!(
            "argument 'var' is of type {}: '{expression}' is not a string and conversion is not allowed",
            expression.type_name()
        );
        return Err(Diagnostic::new(cause).hint("leave the braces out, or use 'msg'"));
    };
    let during = |cause: Diagnostic| cause.during("Error while resolving `var` expression");
    let value = call.scope.expression(expression).map_err(|fault| during(fault.cause))?;
    if let Value::Omit = value {
        call.job.warn(Diagnostic::new(
            "The result of the `var` expression could not be omitted, so a placeholder is shown.",
        ));
        return Ok(report.with(expression, "<<Omit>>"));
    }
    let notes = Notes::default();
    let shown = notes.mark(&value);
    for fault in notes.into_faults() {
        if !fault.is_undefined() {
            return Err(during(fault.cause));
        }
        call.job.warn(fault.cause.at(expression.origin()));
    }
    Ok(report.with(expression, shown))
}
