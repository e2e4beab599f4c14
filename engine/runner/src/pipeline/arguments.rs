//! A task's arguments for one item: `module_defaults`, then `args`, then the action's own.

use drover_playbook::{Action, ActionKind, Builtin, Keyword, Task};
use drover_template::Scope;
use drover_value::{Diagnostic, Map, Result, Value};
use indexmap::IndexMap;

use super::Job;

impl Job<'_> {
    /// The action, now certain, and its arguments, templated.
    pub(super) fn arguments(&self, scope: &Scope) -> Result<(ActionKind, Map)> {
        let action = self.resolve_action(scope)?;
        self.check_free_form(&action)?;
        let during = |cause: Diagnostic| {
            cause.during(format_args!("Finalization of task args for '{}' failed", action.full_name()))
        };
        // Merged first: an overridden value is never templated, and `omit` uncovers no weaker one.
        let mut written = Map::new();
        self.written(&action, scope).map_err(during)?.iter().for_each(|layer| written.update(layer));
        written.update(&self.amendments.arguments);
        let mut arguments = Map::new();
        for (key, value) in &written {
            let resolved = match (action.builtin(), key.as_str()) {
                // These are evaluated later, as conditions, defaults and keywords.
                (Some(Builtin::Assert), Some("that"))
                | (Some(Builtin::ValidateArgumentSpec), Some("argument_spec")) => Ok(value.clone()),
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
            (arguments.get("_raw_params").cloned(), action.free_form_parameter())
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

    pub(super) fn missing_module(&self, scope: &Scope) -> Option<Diagnostic> {
        let action = &self.assignment.task.action;
        (matches!(action.kind, ActionKind::Deferred) && !action.name.is_template())
            .then(|| self.resolve_action(scope).err())?
    }

    fn resolve_action(&self, scope: &Scope) -> Result<Action> {
        let Task { action, context, .. } = &*self.assignment.task;
        if !matches!(action.kind, ActionKind::Deferred) {
            return Ok(action.clone());
        }
        let name = scope.resolve(&action.name.clone().into())?.to_string();
        Action::resolve_late(name.into(), context, &self.engine().services.catalog)
            .map_err(|cause| cause.at(action.name.origin()))
    }

    fn check_free_form(&self, action: &Action) -> Result<()> {
        match &self.assignment.task.arguments.free_form {
            Some(text)
                if action.free_form_parameter().is_none()
                    && !(text.is_template() && text.trim_start().starts_with('{')) =>
            {
                let cause =
                    Diagnostic::new(format!("Action '{}' does not support raw params.", action.full_name()));
                Err(cause.at(text.origin()).hint("write key=value, and quote a value with spaces"))
            }
            _ => Ok(()),
        }
    }

    /// The layers of arguments from the weakest up, with their values not yet templated.
    fn written(&self, action: &Action, scope: &Scope) -> Result<Vec<Map>> {
        let task = &self.assignment.task;
        let mut layers = self.module_defaults(action, scope)?;
        layers
            .extend(task.keywords().raw(Keyword::Args).map(|args| mapping(args, scope, "args")).transpose()?);
        let mut given = task.arguments.given.clone();
        match task.arguments.free_form.clone().map(Value::from) {
            Some(text) if action.free_form_parameter().is_some() => drop(given.insert("_raw_params", text)),
            Some(template) => layers.push(mapping(&template, scope, &action.name)?),
            None => {}
        }
        layers.push(given);
        Ok(layers)
    }

    /// The entries for the action's groups, and then its own. Each replaces its namesakes further out.
    fn module_defaults(&self, action: &Action, scope: &Scope) -> Result<Vec<Map>> {
        let (mut groups, mut own) = (IndexMap::new(), None);
        for stated in self.assignment.task.keywords().all(Keyword::ModuleDefaults) {
            for entries in stated.value.one_or_many() {
                let entries =
                    entries.as_map().ok_or_else(|| stated.blame(Diagnostic::new("It must be a mapping.")))?;
                for (key, defaults) in entries {
                    let name = key.to_string();
                    let is_member = |group| {
                        self.engine()
                            .reader
                            .is_in_group(action, group)
                            .map_err(|cause| cause.at(key.origin()))
                    };
                    match name.strip_prefix("group/") {
                        Some(group) if is_member(group)? => drop(groups.insert(key, defaults)),
                        None if action.answers_to(&name) => own = Some(defaults),
                        _ => {}
                    }
                }
            }
        }
        groups.into_values().chain(own).map(|defaults| mapping(defaults, scope, "module_defaults")).collect()
    }
}

/// A mapping that is written out, or that a template gives.
fn mapping(value: &Value, scope: &Scope, what: &str) -> Result<Map> {
    match value.as_map().map_or_else(|| scope.resolve(value), |_| Ok(value.clone()))? {
        Value::Map(map) => Ok(map),
        Value::Null | Value::Omit => Ok(Map::new()),
        other => {
            let cause =
                format!("The arguments of '{what}' must resolve to a 'dict', not '{}'.", other.type_name());
            Err(Diagnostic::new(cause).at(value.origin()))
        }
    }
}
