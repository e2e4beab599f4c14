//! Lazy mappings of variables, as an author under a ceiling sees them.

use std::sync::Arc;

use drover_value::{LazyMap, Value};

use crate::Scope;

/// Judges each variable that is read through `hostvars[host]` or `vars`.
pub struct Guarded {
    pub mapping: Arc<dyn LazyMap>,
    pub reader: Scope,
}

impl LazyMap for Guarded {
    fn type_name(&self) -> &'static str {
        self.mapping.type_name()
    }

    fn keys(&self) -> Vec<Value> {
        self.mapping.keys()
    }

    fn get(&self, key: &Value) -> Option<Value> {
        let value = self.mapping.get(key)?;
        // The keys of `hostvars` itself are hosts.
        Some(match self.type_name() {
            "HostVars" => self.reader.guard(value),
            _ => self.reader.admit(key.as_str()?, value),
        })
    }

    fn contains(&self, key: &Value) -> bool {
        self.mapping.contains(key)
    }
}
