//! The `environment` keyword.

use drover_playbook::Keyword;
use drover_template::Scope;
use drover_value::{Diagnostic, Fault, Result, Value};
use indexmap::IndexMap;

use super::Call;

impl Call<'_> {
    /// Every `environment` around the task, with the inner ones on top.
    pub(super) fn environment(&self) -> Result<Vec<(String, String)>> {
        let task = &self.job.assignment.task;
        let mut variables = IndexMap::new();
        for stated in task.keywords().all(Keyword::Environment) {
            let value = match task.implicit {
                true => without_undefined(&stated.value, &self.scope),
                false => self.scope.resolve(&stated.value),
            };
            for part in value
                .map_err(|fault| stated.blame(fault.cause))?
                .one_or_many()
                .iter()
                .filter(|part| part.is_truthy())
            {
                let cause = || Diagnostic::new(format!("It must be a mapping, not a {}.", part.type_name()));
                let entries = part.as_map().ok_or_else(|| stated.blame(cause()))?;
                variables.extend(entries.iter().map(|(name, value)| (name.to_string(), value.to_string())));
            }
        }
        Ok(variables.into_iter().collect())
    }
}

/// A play's environment may well be built from the facts that are about to be gathered.
fn without_undefined(value: &Value, scope: &Scope) -> Result<Value, Fault> {
    let resolve = |value: &Value| match scope.resolve(value) {
        Err(fault) if fault.is_undefined() => Ok(Value::Omit),
        resolved => resolved,
    };
    let part = |part: &Value| match part {
        Value::Map(entries) => {
            let entries = entries.iter().map(|(name, value)| Ok((name.clone(), resolve(value)?)));
            Ok(Value::Map(entries.collect::<Result<_, Fault>>()?))
        }
        whole => resolve(whole),
    };
    let parts = value.one_or_many().iter().map(part).collect::<Result<Vec<_>, _>>()?;
    scope.resolve(&parts.iter().flat_map(Value::one_or_many).cloned().collect())
}
