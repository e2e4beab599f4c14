use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::check_variable_name;

use super::{ACTION_FAILED, Call};
use crate::custom_stats::StatsUpdate;
use crate::pipeline::{Effect, Report};

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["aggregate", "data", "per_host"])?;
    let data = match call.arguments.get("data") {
        None => Map::new(),
        Some(Value::Map(given)) => with_checked_names(call, given)?,
        Some(other) => {
            let cause = Diagnostic::new("The 'data' option needs to be a dictionary/hash").at(other.origin());
            return Ok(Report::failure(cause, ACTION_FAILED));
        }
    };
    let (per_host, aggregate) =
        (flag(call, "per_host").unwrap_or(false), flag(call, "aggregate").unwrap_or(true));
    let shown = Map::new().with("data", data.clone()).with("per_host", per_host).with("aggregate", aggregate);
    let update = StatsUpdate { data, per_host, aggregate };
    Ok(Report::default().with("ansible_stats", shown).causing(Effect::Stats(update)))
}

/// Ansible takes anything else for false.
fn flag(call: &Call, name: &str) -> Option<bool> {
    call.flag(name).unwrap_or_else(|cause| {
        call.job
            .engine()
            .services
            .warn(&call.job.assignment.occasion(call.job.host), cause.during("taken as false"));
        Some(false)
    })
}

fn with_checked_names(call: &Call, given: &Map) -> Result<Map> {
    let mut data = Map::new();
    for (name, value) in given {
        let resolved = call.scope.resolve(name)?;
        check_variable_name(&resolved).map_err(|cause| cause.at(name.origin()))?;
        data.insert(resolved, value.clone());
    }
    Ok(data)
}
