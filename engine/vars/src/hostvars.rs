use std::sync::Arc;

use drover_inventory::Host;
use drover_value::{Fault, LazyMap, Value};

use crate::View;

/// `hostvars`. Each entry templates one variable at a time, in its owner's context. It holds a view
/// with neither host nor task.
pub(crate) struct HostVars(pub View);

impl HostVars {
    /// Localhost is found without being listed.
    fn host(&self, key: &Value) -> Option<Arc<Host>> {
        self.0.inventory().inventory.find(key.as_str()?)
    }
}

impl LazyMap for HostVars {
    fn type_name(&self) -> &'static str {
        "HostVars"
    }

    fn keys(&self) -> Vec<Value> {
        self.0.inventory().inventory.hosts().map(|host| host.name.clone().into()).collect()
    }

    fn get(&self, key: &Value) -> Option<Value> {
        Some(match self.0.of(&self.host(key)?) {
            Ok(view) => view.into_scope().as_mapping("HostVarsVars"),
            Err(cause) => Fault::from(cause).into(),
        })
    }

    fn contains(&self, key: &Value) -> bool {
        self.host(key).is_some()
    }
}
