//! `gather_facts`, where `ansible_facts_modules` names other modules than `setup`.

use drover_playbook::Action;
use drover_plugin::event::Status;
use drover_plugin::{Kind, Plugin};
use drover_value::{Map, Result, Value};

use super::{Call, module};
use crate::pipeline::Report;

/// They run one after another, and each one's facts are laid over those before.
pub(super) fn run(call: &Call, setup: &Plugin) -> Result<Report> {
    let task = &call.job.assignment.task;
    let Some(named) = call.view.defined("ansible_facts_modules") else {
        return module::run(call, setup, None);
    };
    let named = call.scope.resolve(named).map_err(|fault| fault.cause)?;
    let names = named.one_or_many().iter().map(Value::to_string).collect::<Vec<_>>().join(",");
    let (catalog, mut all, mut facts) = (&call.job.engine().services.catalog, Report::default(), Map::new());
    for name in names.split(',').map(str::trim) {
        let plugin = if name == "smart" {
            Some(setup.clone())
        } else {
            Action::find_module(name, &task.context, catalog)
        };
        let plugin = plugin.ok_or_else(|| catalog.unknown(Kind::Module, name))?;
        let is_taken = |key: &Value| key.as_str().is_some_and(|key| plugin.has_parameter(key));
        let arguments = call
            .arguments
            .iter()
            .filter(|(key, _)| is_taken(key))
            .map(|(key, value)| (key.clone(), value.clone()));
        let report = module::run(
            &Call { arguments: arguments.collect(), scope: call.scope.clone(), ..*call },
            &plugin,
            None,
        )?;
        if matches!(report.status(), Status::Failed | Status::Unreachable) {
            return Ok(report);
        }
        report
            .result
            .get("ansible_facts")
            .and_then(Value::as_map)
            .into_iter()
            .for_each(|own| facts.update(own));
        all.effects.extend(report.effects);
    }
    Ok(all.with("ansible_facts", facts))
}
