//! What a task does: run a module, or one of the actions that inspect or change the engine.

mod assert;
mod debug;
mod include_vars;
mod inventory;
mod module;
mod pause;
mod set_fact;
mod set_stats;

use drover_playbook::{ActionKind, Builtin, Meta};
use drover_plugin::Modes;
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::View;
use tokio::runtime::Handle;

use crate::connection::Sources;
use crate::pipeline::{Delegation, Effect, IncludeRequest, Job, Report};
pub(crate) use inventory::InventoryChange;

/// The context of the error that an action's own verdict gives.
const ACTION_FAILED: &str = "Task failed: Action failed";

/// One run of an action.
pub(crate) struct Call<'a> {
    pub job: &'a Job<'a>,
    pub view: &'a View,
    pub scope: Scope,
    pub delegation: Option<&'a Delegation>,
    pub arguments: Map,
    pub modes: Modes,
}

impl Call<'_> {
    pub fn run(self, kind: &ActionKind) -> Result<Report> {
        if let ActionKind::Builtin(Builtin::AddHost | Builtin::GroupBy) = kind {
            self.job.ceilings().forbid(&self.job.assignment.context.author, "change the inventory")?;
        }
        match kind {
            ActionKind::Module(plugin) => module::run(&self, plugin),
            ActionKind::Meta(meta) => self.meta(*meta),
            ActionKind::Builtin(Builtin::AddHost) => inventory::add_host(&self),
            ActionKind::Builtin(Builtin::Assert) => assert::assert(&self),
            ActionKind::Builtin(Builtin::Debug) => debug::run(&self),
            ActionKind::Builtin(Builtin::Fail) => assert::fail(&self),
            ActionKind::Builtin(Builtin::GroupBy) => inventory::group_by(&self),
            ActionKind::Builtin(Builtin::IncludeVars) => include_vars::run(&self),
            ActionKind::Builtin(Builtin::Pause) => pause::run(&self),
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

    /// The strategy acts on the others, since they change which host takes which task.
    fn meta(&self, meta: Meta) -> Result<Report> {
        if meta == Meta::ResetConnection {
            Handle::current().block_on(self.job.engine().connections.reset(&self.connection().endpoint()?));
        }
        Ok(Report::default().with("msg", meta.name()))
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

    fn typed<T>(&self, name: &str, kind: &str, read: fn(&Value) -> Option<T>) -> Result<Option<T>> {
        let wrong = |value: &Value| {
            Diagnostic::new(format!("'{name}' must be {kind}, not {value:?}.")).at(value.origin())
        };
        self.argument(&[name]).map(|value| read(value).ok_or_else(|| wrong(value))).transpose()
    }

    fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.typed(name, "true or false", Value::to_flag)
    }

    fn integer(&self, name: &str) -> Result<Option<i128>> {
        self.typed(name, "a whole number", Value::to_integer)
    }

    /// A list, or text with commas between its items.
    fn list(&self, names: &[&str]) -> Option<Vec<String>> {
        Some(match self.argument(names)? {
            Value::Str(text) => text.split(',').map(|item| item.trim().to_owned()).collect(),
            other => other.one_or_many().iter().map(Value::to_string).collect(),
        })
    }
}
