//! What `set_stats` gathers.

use std::collections::BTreeMap;
use std::sync::Arc;

use drover_value::{Diagnostic, Map, Value};

pub(crate) struct StatsUpdate {
    pub data: Map,
    pub per_host: bool,
    /// Whether values are added to those that are there, and don't replace them.
    pub aggregate: bool,
}

#[derive(Default)]
pub(crate) struct CustomStats {
    pub run: Map,
    pub by_host: BTreeMap<Arc<str>, Map>,
}

impl CustomStats {
    /// `hosts` are those that the task ran for. Returns a warning for each value that is left out.
    pub fn apply(&mut self, update: &StatsUpdate, hosts: &[&Arc<str>]) -> Vec<Diagnostic> {
        if !update.per_host || update.data.is_empty() {
            return update.apply(&mut self.run);
        }
        hosts.iter().flat_map(|&host| update.apply(self.by_host.entry(host.clone()).or_default())).collect()
    }
}

impl StatsUpdate {
    fn apply(&self, stats: &mut Map) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for (name, new) in &self.data {
            let Some(old) = stats.get_by(name).filter(|_| self.aggregate) else {
                stats.insert(name.clone(), new.clone());
                continue;
            };
            match sum(old, new) {
                Some(total) => drop(stats.insert(name.clone(), total)),
                None => warnings.push(left_out(name, old, new)),
            }
        }
        warnings
    }
}

/// Ansible adds only a value of the type that is there, even among numbers. To Python a boolean is an integer.
fn sum(old: &Value, new: &Value) -> Option<Value> {
    Some(match (old, new) {
        (Value::Int(old), Value::Int(new)) => Value::Int(old.checked_add(*new)?),
        (Value::Int(old), Value::Bool(new)) => Value::Int(old.checked_add((*new).into())?),
        (Value::Bool(old), Value::Bool(new)) => Value::Int(i128::from(*old) + i128::from(*new)),
        (Value::Float(old), Value::Float(new)) => Value::Float(old + new),
        (Value::Str(_), Value::Str(_)) => format!("{old}{new}").into(),
        (Value::List(old), Value::List(new)) => old.iter().chain(new.iter()).cloned().collect(),
        (Value::Map(_), Value::Map(_)) => merged(old, new),
        _ => return None,
    })
}

/// Inside a mapping nothing is added up: the new value wins.
fn merged(old: &Value, new: &Value) -> Value {
    let (Value::Map(old), Value::Map(new)) = (old, new) else { return new.clone() };
    let mut all = old.clone();
    for (key, value) in new {
        all.insert(key.clone(), old.get_by(key).map_or_else(|| value.clone(), |old| merged(old, value)));
    }
    all.into()
}

fn left_out(name: &Value, old: &Value, new: &Value) -> Diagnostic {
    let (old, new) = (old.type_name(), new.type_name());
    Diagnostic::new(format!("The statistic '{name}' keeps its {old} value: this {new} can't be added to it."))
        .hint("give it values of one type, or set 'aggregate: false'")
}
