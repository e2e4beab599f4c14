//! What a task does: run a module, or one of the actions that inspect or change the engine.

mod argument_spec;
mod assert;
mod background;
mod debug;
mod environment;
mod gathering;
mod include_vars;
mod inventory;
mod meta;
mod module;
mod pause;
mod raw;
mod script;
mod set_fact;
mod set_stats;

use std::time::Duration;

use drover_playbook::{ActionKind, Builtin};
use drover_plugin::{Modes, Type, convert_argument};
use drover_template::Scope;
use drover_transport::Route;
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::View;

use crate::connection::Sources;
use crate::pipeline::{Delegation, Effect, IncludeRequest, Job, Report};
pub(crate) use inventory::InventoryChange;
pub(crate) use meta::skipped_meta;

/// The context of the error that an action's own verdict gives.
pub(crate) const ACTION_FAILED: &str = "Task failed: Action failed";
pub(crate) const MODULE_FAILED: &str = "Task failed: Module failed";

/// One run of an action.
pub(crate) struct Call<'a> {
    pub job: &'a Job<'a>,
    pub view: &'a View,
    pub scope: Scope,
    pub delegation: Option<&'a Delegation>,
    pub arguments: Map,
    pub modes: Modes,
    /// `timeout`.
    pub limit: Option<Duration>,
}

impl Call<'_> {
    pub fn run(self, kind: &ActionKind) -> Result<Report> {
        if let ActionKind::Builtin(Builtin::AddHost | Builtin::GroupBy) = kind {
            self.job.ceilings().forbid(&self.job.assignment.context.author, "change the inventory")?;
        }
        if let Some(seconds) = background::seconds(&self)? {
            return background::run(&self, kind, seconds);
        }
        match kind {
            ActionKind::Module(plugin) if self.job.assignment.task.action.answers_to("gather_facts") => {
                gathering::run(&self, plugin)
            }
            ActionKind::Module(plugin) => module::run(&self, plugin, None),
            ActionKind::Meta(meta) => meta::run(&self, *meta),
            ActionKind::Builtin(Builtin::AddHost) => inventory::add_host(&self),
            ActionKind::Builtin(Builtin::Assert) => assert::assert(&self),
            ActionKind::Builtin(Builtin::Debug) => debug::run(&self),
            ActionKind::Builtin(Builtin::Fail) => assert::fail(&self),
            ActionKind::Builtin(Builtin::GroupBy) => inventory::group_by(&self),
            ActionKind::Builtin(Builtin::IncludeVars) => include_vars::run(&self),
            ActionKind::Builtin(Builtin::Pause) => pause::run(&self),
            ActionKind::Builtin(Builtin::Raw) => raw::run(&self),
            ActionKind::Builtin(Builtin::Script) => script::run(&self),
            ActionKind::Builtin(Builtin::ValidateArgumentSpec) => argument_spec::run(&self),
            ActionKind::Builtin(Builtin::SetFact) => set_fact::run(&self),
            ActionKind::Builtin(Builtin::SetStats) => set_stats::run(&self),
            ActionKind::Builtin(Builtin::IncludeRole | Builtin::IncludeTasks) => {
                let request =
                    IncludeRequest { arguments: self.arguments, loop_variables: Map::new(), label: None };
                Ok(Report::default().causing(Effect::Include(request)))
            }
            ActionKind::Builtin(Builtin::ImportRole | Builtin::ImportTasks) | ActionKind::Deferred => {
                unreachable!("imports are expanded and modules found before a task runs")
            }
        }
    }

    /// `what` is about to run there.
    fn route(&self, what: &str) -> Result<Route> {
        let route = self.connection().route()?;
        self.job.log(3, || format!("EXEC {what}: {route}"));
        Ok(route)
    }

    fn connection(&self) -> Sources<'_> {
        let (name, view) =
            self.delegation.map_or((&self.job.host.name, self.view), |to| (&to.host, &to.view));
        Sources {
            run: self.job.engine(),
            name,
            view,
            keywords: self.job.assignment.task.keywords(),
            scope: &self.scope,
        }
    }

    /// Refuses any other argument.
    fn accept(&self, known: &[&str]) -> Result<()> {
        let Some(stray) =
            self.arguments.keys().find(|key| !key.as_str().is_some_and(|key| known.contains(&key)))
        else {
            return Ok(());
        };
        let action = &self.job.assignment.task.action.name;
        let supported = known.join(", ");
        let cause = format!(
            "Unsupported parameters for ({action}) module: {stray}. Supported parameters include: {supported}."
        );
        Err(Diagnostic::new(cause).at(stray.origin()).suggest(&stray.to_string(), known))
    }

    /// The value under the first of the names that has one.
    fn argument(&self, names: &[&str]) -> Option<&Value> {
        names.iter().filter_map(|name| self.arguments.get(name)).find(|value| !value.is_null())
    }

    /// Converted as a module's argument would be.
    fn typed(&self, name: &str, wanted: Type) -> Result<Option<Value>> {
        let convert =
            |value: &Value| convert_argument(name, wanted, value).map_err(|cause| cause.at(value.origin()));
        self.argument(&[name]).map(convert).transpose()
    }

    fn flag(&self, name: &str) -> Result<Option<bool>> {
        Ok(self.typed(name, Type::Bool)?.and_then(|flag| flag.as_bool()))
    }

    fn integer(&self, name: &str) -> Result<Option<i128>> {
        Ok(self.typed(name, Type::Int)?.and_then(|number| number.to_integer()))
    }

    fn text(&self, name: &str) -> Option<String> {
        self.argument(&[name]).map(Value::to_string)
    }

    /// A list, or text with commas between its items.
    fn list(&self, names: &[&str]) -> Option<Vec<String>> {
        Some(match self.argument(names)? {
            Value::Str(text) => text.split(',').map(|item| item.trim().to_owned()).collect(),
            other => other.one_or_many().iter().map(Value::to_string).collect(),
        })
    }
}
