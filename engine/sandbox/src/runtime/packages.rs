//! Compiles or loads each package once, when it is first used.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use drover_grants::Rights;
use drover_plugin::{Artifact, Package, contract};
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempPath};
use wasmtime::component::Component;

use super::Compiler;
use super::cache::Cache;
use crate::loaded::{Loaded, Loader, Loaders};

pub struct Packages {
    pub loaders: Loaders,
    compiler: Option<Compiler>,
    folder: PathBuf,
    cache: OnceLock<io::Result<Cache>>,
    /// By digest and size of stack. Each has a lock of its own, so a compilation holds up only those who need it.
    slots: Mutex<HashMap<(String, usize), Arc<Slot>>>,
    /// Set by the first trouble with the cache, and emptied when that has been shown.
    warning: OnceLock<Mutex<Option<String>>>,
}

type Slot = OnceLock<Result<Arc<Compiled>>>;

struct Compiled {
    loaded: Arc<Loaded>,
    key: String,
    cached: Option<PathBuf>,
    /// Stands in for the cache entry until the run ends, where there could be none.
    temporary: OnceLock<Result<TempPath>>,
}

impl Packages {
    pub fn new(folder: PathBuf, compiler: Option<Compiler>) -> Self {
        let (loaders, cache, slots, warning) = Default::default();
        Self { loaders, compiler, folder, cache, slots, warning }
    }

    pub fn load(&self, package: &Package, rights: &Rights) -> Result<Arc<Loaded>> {
        Ok(self.compiled(package, rights)?.loaded.clone())
    }

    pub fn artifact(&self, package: &Package, rights: &Rights) -> Result<Arc<Artifact>> {
        let compiled = self.compiled(package, rights)?;
        let path = match &compiled.cached {
            Some(path) => path.clone(),
            None => compiled.temporary_file()?,
        };
        Ok(Arc::new(Artifact { key: compiled.key.clone(), path }))
    }

    pub fn take_warning(&self) -> Option<String> {
        self.warning.get()?.lock().take()
    }

    fn compiled(&self, package: &Package, rights: &Rights) -> Result<Arc<Compiled>> {
        let slot = self
            .slots
            .lock()
            .entry((package.digest.clone(), rights.limits.stack_bytes()))
            .or_default()
            .clone();
        slot.get_or_init(|| self.prepare(package, rights)).clone().map_err(|cause| {
            let name =
                package.path.as_ref().map_or_else(|| package.name.clone(), |path| path.display().to_string());
            cause.during(format_args!("can't load the plugin package {name}"))
        })
    }

    fn prepare(&self, package: &Package, rights: &Rights) -> Result<Arc<Compiled>> {
        let loader = &self.loaders.get(rights.limits.stack_bytes())?;
        let (key, compile) = (key(loader, package), || self.compile(loader, package, rights));
        let (component, cached) = match self.cache.get_or_init(|| Cache::open(&self.folder)) {
            Ok(cache) => self.through_cache(cache, &key, loader, compile)?,
            Err(error) => {
                self.warn(error);
                (compile()?, None)
            }
        };
        let loaded = Arc::new(loader.link(&component)?);
        Ok(Arc::new(Compiled { loaded, key, cached, temporary: OnceLock::new() }))
    }

    fn through_cache(
        &self,
        cache: &Cache,
        key: &str,
        loader: &Loader,
        compile: impl FnOnce() -> Result<Component>,
    ) -> Result<(Component, Option<PathBuf>)> {
        let read = || {
            let path = cache.find(key)?;
            // SAFETY: the cache gives only files that this user's drover wrote and nothing has changed.
            Some((unsafe { loader.read(&path) }.ok()?, Some(path)))
        };
        if let Some(found) = read() {
            return Ok(found);
        }
        let _turn = cache.take_turn(key);
        if let Some(found) = read() {
            return Ok(found);
        }
        let component = compile()?;
        let stored = cache.store(key, &component.serialize().map_err(Diagnostic::new)?);
        Ok((component, stored.inspect_err(|error| self.warn(error)).ok()))
    }

    fn compile(&self, loader: &Loader, package: &Package, rights: &Rights) -> Result<Component> {
        contract::check(package.bytes(), self.loaders.served)?;
        let component = match self.compiler.as_ref().filter(|_| !package.bundled) {
            Some(compiler) => {
                let code = compiler.compile(package.bytes(), rights)?;
                // SAFETY: it is the output of this same program's compiler.
                unsafe { Component::deserialize(loader.engine(), code) }
            }
            None => Component::from_binary(loader.engine(), package.bytes()),
        };
        component.map_err(|error| Diagnostic::new(format!("it doesn't compile: {error:#}")))
    }

    fn warn(&self, error: &io::Error) {
        let folder = self.folder.display();
        let warning =
            format!("plugins are compiled again for each run, since they can't be kept in {folder}: {error}");
        self.warning.get_or_init(|| Mutex::new(Some(warning)));
    }
}

impl Compiled {
    fn temporary_file(&self) -> Result<PathBuf> {
        let write = || -> wasmtime::Result<TempPath> {
            let mut file = NamedTempFile::with_prefix("drover-")?;
            file.write_all(&self.loaded.linked.component().serialize()?)?;
            Ok(file.into_temp_path())
        };
        let cannot = |error| {
            Diagnostic::new(format!("can't save a compiled plugin package for targets: {error}"))
                .hint("set TMPDIR to a folder that you can write")
        };
        self.temporary
            .get_or_init(|| write().map_err(cannot))
            .as_deref()
            .map(Into::into)
            .map_err(Clone::clone)
    }
}

fn key(loader: &Loader, package: &Package) -> String {
    let mut hasher = KeyHasher(Sha256::new_with_prefix(&package.digest));
    loader.engine().precompile_compatibility_hash().hash(&mut hasher);
    hex::encode(hasher.0.finalize())
}

/// wasmtime gives its settings only to a [`Hasher`].
struct KeyHasher(Sha256);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.clone().finalize().iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
    }
}
