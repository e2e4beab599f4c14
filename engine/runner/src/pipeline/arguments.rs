//! A task's arguments for one item: `module_defaults`, then `args`, then the action's own.

use drover_playbook::{Action, ActionKind, Builtin, Keyword};
use drover_plugin::Kind;
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};

use super::Job;

impl Job<'_> {
    /// The action, now certain, and its arguments, templated.
    pub(super) fn arguments(&self, scope: &Scope) -> Result<(ActionKind, Map)> {
        let task = &self.assignment.task;
        let kind = self.resolve_action(scope)?;
        let action = Action { name: task.action.name.clone(), kind };
        let during = |cause: Diagnostic| {
            cause.during(format_args!("Finalization of task args for '{}' failed", action.full_name()))
        };
        // Merged first: an overridden value is never templated, and `omit` uncovers no weaker one.
        let mut written = Map::new();
        self.written(&action, scope).map_err(during)?.iter().for_each(|layer| written.update(layer));
        let mut arguments = Map::new();
        for (key, value) in &written {
            let resolved = match (action.builtin(), key.as_str()) {
                // These are evaluated later, as conditions and as keywords.
                (Some(Builtin::Assert), Some("that")) => Ok(value.clone()),
                (_, Some("apply")) if action.is_inclusion() => continue,
                _ => scope.resolve(value),
            };
            let at_key =
                |cause: Diagnostic| cause.during(format_args!("Error while resolving value for '{key}'"));
            match resolved.map_err(|fault| during(at_key(fault.cause)))? {
                Value::Omit => {}
                value => drop(arguments.insert(key.clone(), value)),
            }
        }
        if let (Some(text), Some(parameter)) =
            (arguments.get("_raw_params").cloned(), free_form_parameter(&action))
        {
            arguments.remove("_raw_params");
            if arguments.insert(parameter, text).is_some() {
                return Err(Diagnostic::new(format!(
                    "'{parameter}' is given twice: by name, and as the task's text."
                )));
            }
        }
        Ok((action.kind, arguments))
    }

    fn resolve_action(&self, scope: &Scope) -> Result<ActionKind> {
        let (task, catalog) = (&self.assignment.task, &self.engine().services.catalog);
        if !matches!(task.action.kind, ActionKind::Deferred) {
            return Ok(task.action.kind.clone());
        }
        let name = scope.resolve(&task.action.name.clone().into())?.to_string();
        let plugin = Action::find_module(&name, &task.context, catalog);
        plugin
            .map(ActionKind::Module)
            .ok_or_else(|| catalog.unknown(Kind::Module, &name).at(task.action.name.origin()))
    }

    /// The layers of arguments from the weakest up, with their values not yet templated.
    fn written(&self, action: &Action, scope: &Scope) -> Result<Vec<Map>> {
        let task = &self.assignment.task;
        let mut layers = Vec::from_iter(self.module_defaults(action, scope)?);
        layers
            .extend(task.keywords().raw(Keyword::Args).map(|args| mapping(args, scope, "args")).transpose()?);
        let mut given = task.arguments.given.clone();
        match task.arguments.free_form.clone().map(Value::from) {
            Some(text) if free_form_parameter(action).is_some() => drop(given.insert("_raw_params", text)),
            Some(template) => layers.push(mapping(&template, scope, &action.name)?),
            None => {}
        }
        layers.push(given);
        Ok(layers)
    }

    /// The innermost entry for the action. It replaces those further out.
    fn module_defaults(&self, action: &Action, scope: &Scope) -> Result<Option<Map>> {
        let mut found = None;
        for stated in self.assignment.task.keywords().all(Keyword::ModuleDefaults) {
            for entries in stated.value.one_or_many() {
                let entries =
                    entries.as_map().ok_or_else(|| stated.blame(Diagnostic::new("It must be a mapping.")))?;
                for (name, defaults) in entries {
                    let name = name.to_string();
                    if name.starts_with("group/") {
                        return Err(
                            stated.blame(Diagnostic::new("drover doesn't support groups of actions."))
                        );
                    }
                    if action.answers_to(&name) {
                        found = Some(defaults);
                    }
                }
            }
        }
        found.map(|defaults| mapping(defaults, scope, "module_defaults")).transpose()
    }
}

fn free_form_parameter(action: &Action) -> Option<&str> {
    match &action.kind {
        ActionKind::Module(plugin) => plugin.declaration().free_form.as_deref(),
        _ => action.takes_file().then_some("file"),
    }
}

/// A mapping that is written out, or that a template gives.
fn mapping(value: &Value, scope: &Scope, what: &str) -> Result<Map> {
    match value.as_map().map_or_else(|| scope.resolve(value), |_| Ok(value.clone()))? {
        Value::Map(map) => Ok(map),
        Value::Null | Value::Omit => Ok(Map::new()),
        other => {
            let cause = format!("'{what}' needs a mapping of arguments, not a {}.", other.type_name());
            Err(Diagnostic::new(cause).at(value.origin()))
        }
    }
}
