use std::sync::Arc;

use drover_value::{Diagnostic, LazyMap, Result};

use super::Host;
use crate::bindings::wit::mappings;
use crate::world::Interface;

impl Host {
    fn mapping(&self, handle: u32) -> Result<Arc<dyn LazyMap>> {
        self.permit(Interface::Mappings)?;
        self.exchange.mapping(handle).cloned().map_err(Diagnostic::new)
    }
}

impl mappings::Host for Host {
    fn keys(&mut self, handle: u32) -> wasmtime::Result<Vec<u8>> {
        let keys = self.mapping(handle)?.keys();
        Ok(self.encode(&keys.into())?)
    }

    fn get(&mut self, handle: u32, key: Vec<u8>) -> wasmtime::Result<Option<Vec<u8>>> {
        let entry = self.mapping(handle)?.get(&self.decode(&key)?);
        Ok(entry.map(|entry| self.encode(&entry)).transpose()?)
    }
}

#[cfg(test)]
mod tests {
    use super::mappings::Host as _;
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn a_made_up_handle_ends_the_call() {
        let error = host(World::Filter).keys(7).unwrap_err();
        assert_eq!(error.to_string(), "mapping handle 7 was not given to this call");
    }
}
