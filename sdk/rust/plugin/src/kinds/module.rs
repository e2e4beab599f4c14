use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use crate::bindings::wit::types::{Failure, Invocation};
use crate::value::into_value;
use crate::{Map, Result, Value, from_value, log, map};

thread_local! {
    /// What [`warn`] was given, while a module runs.
    static WARNINGS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// How a module, or its controller half, was called.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Call {
    /// The name that the manifest declares, never an alias.
    pub name: String,
    /// Report what would change, and change nothing.
    pub check_mode: bool,
    /// Return a [`diff`](ModuleResult::diff).
    pub diff_mode: bool,
    pub verbosity: u8,
}

/// A module's result: Ansible's common keys, and any of the module's own.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct ModuleResult(Map);

impl ModuleResult {
    /// A result that says nothing changed.
    pub fn new() -> Self {
        Self(map! { "changed" => false })
    }

    pub fn changed(self, changed: bool) -> Self {
        self.with("changed", changed)
    }

    pub fn message(self, message: impl Into<String>) -> Self {
        self.with("msg", message.into())
    }

    /// Fails the task and keeps the other keys. Returning an [`Error`](crate::Error) is shorter.
    pub fn failed(self, message: impl Into<String>) -> Self {
        self.with("failed", true).message(message)
    }

    pub fn skipped(self, message: impl Into<String>) -> Self {
        self.with("skipped", true).message(message)
    }

    /// What `--diff` shows: two texts, or two maps.
    pub fn diff(self, before: impl Into<Value>, after: impl Into<Value>) -> Self {
        self.with("diff", map! { "before" => before, "after" => after })
    }

    /// Facts to set on the host.
    pub fn facts(self, facts: Map) -> Self {
        self.with("ansible_facts", facts)
    }

    /// Adds a warning, which is shown at any verbosity.
    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        let warning = Value::Str(warning.into());
        match self.0.get_mut("warnings") {
            Some(Value::List(warnings)) => warnings.push(warning),
            _ => self.insert("warnings", vec![warning]),
        }
        self
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.insert(key, value);
        self
    }

    pub fn insert(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key, value);
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.0.remove(key)
    }

    pub fn is_changed(&self) -> bool {
        self.0.is_set("changed")
    }

    pub fn is_failed(&self) -> bool {
        self.0.is_set("failed")
    }

    pub fn into_map(self) -> Map {
        self.0
    }
}

impl Default for ModuleResult {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Map> for ModuleResult {
    fn from(keys: Map) -> Self {
        Self(keys)
    }
}

impl<K: Into<Value>, V: Into<Value>> Extend<(K, V)> for ModuleResult {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, keys: I) {
        self.0.extend(keys);
    }
}

impl Serialize for ModuleResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// Adds a warning to the result of the module that is running, whether it succeeds or fails. In any
/// other kind of plugin, it is logged.
pub fn warn(warning: impl Into<String>) {
    let warning = warning.into();
    WARNINGS.with_borrow_mut(|warnings| match warnings {
        Some(warnings) if warnings.contains(&warning) => {}
        Some(warnings) => warnings.push(warning),
        None => log::warning(&warning),
    });
}

pub fn run(
    invocation: Invocation,
    module: impl FnOnce(Value, &Call) -> Result<Value>,
) -> Result<Vec<u8>, Failure> {
    super::report_panics();
    let Invocation { name, arguments, check_mode, diff_mode, verbosity } = invocation;
    WARNINGS.set(Some(Vec::new()));
    let outcome = module(Value::decode(&arguments), &Call { name, check_mode, diff_mode, verbosity });
    match with_warnings(outcome, WARNINGS.take().unwrap_or_default()) {
        Ok(result) => Ok(result.encode()),
        Err(error) => match error.to_module_result() {
            Some(result) => Ok(Value::Map(result).encode()),
            None => Err(error.into_failure()),
        },
    }
}

fn with_warnings(outcome: Result<Value>, warnings: Vec<String>) -> Result<Value> {
    match outcome {
        Ok(Value::Map(keys)) => {
            Ok(Value::Map(warnings.into_iter().fold(ModuleResult(keys), ModuleResult::warning).0))
        }
        Err(error) if !warnings.is_empty() => Err(error.with("warnings", warnings)),
        other => other,
    }
}

pub fn call<A: DeserializeOwned, R: Serialize + 'static>(
    module: impl FnOnce(A, &Call) -> Result<R>,
    arguments: Value,
    call: &Call,
) -> Result<Value> {
    into_value(module(from_value(arguments)?, call)?)
}
