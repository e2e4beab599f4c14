//! Links a compiled package to the host's interfaces.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::sync::Arc;

use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;
use wasmtime::Engine;
use wasmtime::component::{Component, HasSelf, InstancePre, Linker};

use crate::bindings::{self, VERSION};
use crate::host::Host;

/// A package that is compiled and linked, from which instances are made.
pub struct Loaded {
    pub(crate) linked: InstancePre<Host>,
}

pub(crate) struct Loader {
    linker: Linker<Host>,
}

/// A loader for each size of stack that is asked for. Most runs have one.
#[derive(Default)]
pub(crate) struct Loaders(Mutex<HashMap<usize, Arc<Loader>>>);

impl Loaders {
    pub fn get(&self, stack_bytes: usize) -> Result<Arc<Loader>> {
        Ok(match self.0.lock().entry(stack_bytes) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => slot.insert(Arc::new(Loader::new(stack_bytes)?)).clone(),
        })
    }
}

impl Loader {
    fn new(stack_bytes: usize) -> Result<Self> {
        let mut linker = Linker::new(&crate::engine::new(stack_bytes)?);
        bindings::Plugin::add_to_linker::<_, HasSelf<Host>>(&mut linker, |host| host)
            .map_err(Diagnostic::new)?;
        Ok(Self { linker })
    }

    pub fn engine(&self) -> &Engine {
        self.linker.engine()
    }

    /// # Safety
    ///
    /// The file is run as native code. It must be our own compiler's output, and must not change.
    pub unsafe fn read(&self, artifact: &Path) -> wasmtime::Result<Component> {
        // SAFETY: the caller vouches for the file.
        unsafe {
            // Code can't be mapped from a file system that is mounted `noexec`, but it can be copied.
            Component::deserialize_file(self.engine(), artifact)
                .or_else(|_| Component::deserialize(self.engine(), std::fs::read(artifact)?))
        }
    }

    pub fn link(&self, component: &Component) -> Result<Loaded> {
        let linked = self.linker.instantiate_pre(component).map_err(|error| {
            let signature = component.component_type();
            let unserved = signature.imports(self.engine()).find_map(|(name, _)| unserved(name));
            unserved.unwrap_or_else(|| mismatch(&error))
        })?;
        Ok(Loaded { linked })
    }
}

fn unserved(import: &str) -> Option<Diagnostic> {
    let Some(interface) = import.strip_prefix("drover:plugin/") else {
        let refusal = Diagnostic::new(format!("it imports '{import}', which drover doesn't provide"));
        return Some(refusal.hint(
            "a plugin may import only drover:plugin; build it without WASI, as for wasm32-unknown-unknown",
        ));
    };
    let version = interface.split_once('@').map_or("none", |(_, version)| version);
    (series(version) != series(VERSION)).then(|| {
        rebuild(format!(
            "it was built for version {version} of the plugin contract, and drover has {VERSION}"
        ))
    })
}

/// Versions that differ only in their last number are compatible.
fn series(version: &str) -> Option<&str> {
    version.rsplit_once('.').map(|(series, _)| series)
}

/// The error for an import or export that has a name of the contract's but not its shape.
pub(crate) fn mismatch(error: &wasmtime::Error) -> Diagnostic {
    rebuild(format!("it doesn't match version {VERSION} of the plugin contract: {error:#}"))
}

fn rebuild(message: String) -> Diagnostic {
    Diagnostic::new(message).hint("rebuild it with the SDK that belongs to this version of drover")
}
