use drover_grants::Capability;

use super::Host;
use crate::bindings::wit::vars;
use crate::world::Interface;

impl vars::Host for Host {
    fn get(&mut self, name: String) -> wasmtime::Result<Option<Vec<u8>>> {
        let project = self.service(Interface::Vars, &self.project)?;
        self.gate.check(Capability::Vars, &name)?;
        Ok(project.variable(&name).map(|value| self.encode(&value)).transpose()?)
    }

    fn names(&mut self) -> wasmtime::Result<Vec<String>> {
        let mut names = self.service(Interface::Vars, &self.project)?.variable_names();
        names.retain(|name| self.gate.rights.covers(Capability::Vars, name));
        Ok(names)
    }
}
