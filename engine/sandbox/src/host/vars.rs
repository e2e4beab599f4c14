use std::sync::Arc;

use drover_plugin::Project;
use drover_value::Result;

use super::Host;
use crate::bindings::wit::vars;
use crate::world::Interface;

impl Host {
    /// The gate for variables.
    pub(super) fn variables(&self) -> Result<Arc<dyn Project>> {
        self.service(Interface::Vars, &self.project)
    }
}

impl vars::Host for Host {
    fn get(&mut self, name: String) -> wasmtime::Result<Option<Vec<u8>>> {
        let value = self.variables()?.variable(&name);
        Ok(value.map(|value| self.encode(&value)).transpose()?)
    }

    fn names(&mut self) -> wasmtime::Result<Vec<String>> {
        Ok(self.variables()?.variable_names())
    }
}
