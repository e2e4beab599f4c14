//! Links a compiled package to the host's interfaces.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::sync::Arc;

use drover_plugin::contract::{self, Version};
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;
use wasmtime::Engine;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, InstancePre, Linker};

use crate::bindings;
use crate::host::{Host, wasi};

/// A package that is compiled and linked, from which instances are made.
pub struct Loaded {
    pub(crate) linked: InstancePre<Host>,
    /// Of the contract that serves it.
    pub(crate) version: Version,
}

pub(crate) struct Loader {
    linker: Linker<Host>,
    served: &'static [Version],
}

/// A loader for each size of stack that is asked for. Most runs have one.
pub(crate) struct Loaders {
    pub served: &'static [Version],
    by_stack: Mutex<HashMap<usize, Arc<Loader>>>,
}

impl Default for Loaders {
    fn default() -> Self {
        Self { served: contract::SERVED, by_stack: Mutex::default() }
    }
}

impl Loaders {
    pub fn get(&self, stack_bytes: usize) -> Result<Arc<Loader>> {
        Ok(match self.by_stack.lock().entry(stack_bytes) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => slot.insert(Arc::new(Loader::new(stack_bytes, self.served)?)).clone(),
        })
    }
}

impl Loader {
    fn new(stack_bytes: usize, served: &'static [Version]) -> Result<Self> {
        let mut linker = Linker::new(&crate::engine::new(stack_bytes)?);
        served
            .iter()
            .try_for_each(|version| bindings::link(&mut linker, *version))
            .map_err(Diagnostic::new)?;
        Ok(Self { linker, served })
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
        let (engine, signature) = (self.engine(), component.component_type());
        let names = signature.imports(engine).chain(signature.exports(engine)).map(|(name, _)| name);
        let version = contract::choose(names, self.served)?;
        // Each toolchain names its own release of WASI, and its own part of it.
        let mut linker = Cow::Borrowed(&self.linker);
        for (name, import) in signature.imports(engine) {
            if let (Some(interface), ComponentItem::ComponentInstance(wanted)) =
                (wasi::interface(name), import.ty)
            {
                let definitions = linker.to_mut().instance(name);
                let linked = definitions.and_then(|mut out| wasi::link(&mut out, interface, &wanted, engine));
                linked.map_err(|error| mismatch(version, &error))?;
            }
        }
        let linked = linker.instantiate_pre(component).map_err(|error| {
            let unserved = signature.imports(engine).find_map(|(name, _)| unserved(name));
            unserved.unwrap_or_else(|| mismatch(version, &error))
        })?;
        Ok(Loaded { linked, version })
    }
}

fn unserved(import: &str) -> Option<Diagnostic> {
    (!import.starts_with("drover:plugin/") && wasi::interface(import).is_none()).then(|| {
        Diagnostic::new(format!("it imports '{import}', which drover doesn't provide"))
            .hint("a plugin may import only drover:plugin and WASI 0.2")
    })
}

/// The error for an import or export that has a name of the contract's but not its shape.
pub(crate) fn mismatch(version: Version, error: &wasmtime::Error) -> Diagnostic {
    Diagnostic::new(format!("it doesn't match version {version} of the plugin contract: {error:#}"))
        .hint(contract::REBUILD)
}
