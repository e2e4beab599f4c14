//! `validate_argument_spec`.

use drover_plugin::check_specification;
use drover_template::Notes;
use drover_value::{Diagnostic, Map, Result, Value};

use super::{ACTION_FAILED, Call};
use crate::pipeline::Report;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["argument_spec", "provided_arguments", "validate_args_context"])?;
    let written = call
        .argument(&["argument_spec"])
        .ok_or_else(|| Diagnostic::new("\"argument_spec\" arg is required"))?;
    // A description may well quote a template, so what is broken harms only who uses it.
    let specification = mapping("argument_spec", &call.scope.resolve_leniently(written))?;
    let mut given = Map::new();
    for name in specification.keys().filter_map(Value::as_str) {
        match call.scope.variable(name).map(|value| call.scope.resolve(&value)).transpose()? {
            None | Some(Value::Omit) => {}
            Some(value) => drop(given.insert(name, value)),
        }
    }
    if let Some(provided) = call.argument(&["provided_arguments"]) {
        given.update(&mapping("provided_arguments", provided)?);
    }
    let findings = check_specification(&specification, &given);
    for secret in &findings.secrets {
        call.job.ceilings().forbid(&call.job.assignment.context.author, "register or mask secrets")?;
        call.job.engine().events().hide(secret);
    }
    let about = call.argument(&["validate_args_context"]).cloned().unwrap_or(Map::new().into());
    if findings.errors.is_empty() {
        return Ok(Report::default()
            .with("validate_args_context", about)
            .with("msg", "The arg spec validation passed"));
    }
    let cause = Diagnostic::new(format!("Validation of arguments failed:\n{}", findings.errors.join("\n")));
    Ok(Report::failure(cause, ACTION_FAILED)
        .with("validate_args_context", about)
        .with("argument_spec_data", Notes::default().mark(&specification.into()))
        .with("argument_errors", Value::from_iter(findings.errors)))
}

fn mapping(name: &str, value: &Value) -> Result<Map> {
    match value {
        Value::Map(map) => Ok(map.clone()),
        Value::Fault(fault) => Err(fault.cause.clone()),
        _ => Err(Diagnostic::new(format!(
            "Incorrect type for {name}, expected dict and got {}",
            value.type_name()
        ))),
    }
}
