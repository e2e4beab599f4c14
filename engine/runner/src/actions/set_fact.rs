use drover_value::{Diagnostic, Map, Result};
use drover_vars::{Change, check_variable_name};

use super::Call;
use crate::pipeline::{Effect, Report};

pub(super) fn run(call: &Call) -> Result<Report> {
    let mut variables = Map::new();
    for (name, value) in call.arguments.iter().filter(|(name, _)| name.as_str() != Some("cacheable")) {
        let resolved = call.scope.resolve(name)?;
        check_variable_name(&resolved).map_err(|cause| cause.at(name.origin()))?;
        variables.insert(resolved, value.clone());
    }
    if variables.is_empty() {
        return Err(Diagnostic::new(
            "No key/value pairs provided, at least one is required for this action to succeed",
        ));
    }
    let mut report = Report::default().with("ansible_facts", variables.clone());
    if call.flag("cacheable")? == Some(true) {
        report = report.causing(Effect::Learn(Change::Facts(variables.clone())));
    }
    Ok(report.causing(Effect::Learn(Change::Set(variables))))
}
