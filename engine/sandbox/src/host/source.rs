use super::Host;
use crate::bindings::wit::source;
use crate::os_string;
use crate::world::Interface;

impl source::Host for Host {
    fn entry(&mut self) -> wasmtime::Result<Option<source::Origin>> {
        self.permit(Interface::Source)?;
        let sources = self.sources.as_ref();
        Ok(sources.map(|own| source::Origin { name: own.entry.clone(), path: os_string::encode(&own.path) }))
    }

    fn names(&mut self) -> wasmtime::Result<Vec<String>> {
        self.permit(Interface::Source)?;
        Ok(self.sources.iter().flat_map(|sources| sources.files.keys().cloned()).collect())
    }

    fn read(&mut self, name: String) -> wasmtime::Result<Option<Vec<u8>>> {
        self.permit(Interface::Source)?;
        Ok(self.sources.as_ref().and_then(|sources| Some(sources.files.get(&name)?.to_vec())))
    }
}
