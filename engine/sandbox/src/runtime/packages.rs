//! Compiles or loads each package once, when it is first used.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use drover_plugin::{Artifact, Package};
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempPath};
use wasmtime::component::Component;

use super::cache::Cache;
use crate::loaded::{Loaded, Loader};

pub struct Packages {
    loader: Loader,
    folder: PathBuf,
    cache: OnceLock<io::Result<Cache>>,
    /// By digest. Each has a lock of its own, so a compilation holds up only those who need it.
    slots: Mutex<HashMap<String, Arc<Slot>>>,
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
    pub fn new(folder: PathBuf) -> Result<Self> {
        let loader = Loader::new()?;
        Ok(Self { loader, folder, cache: OnceLock::new(), slots: Mutex::default(), warning: OnceLock::new() })
    }

    pub fn load(&self, package: &Package) -> Result<Arc<Loaded>> {
        Ok(self.compiled(package)?.loaded.clone())
    }

    pub fn artifact(&self, package: &Package) -> Result<Arc<Artifact>> {
        let compiled = self.compiled(package)?;
        let path = match &compiled.cached {
            Some(path) => path.clone(),
            None => compiled.temporary_file()?,
        };
        Ok(Arc::new(Artifact { key: compiled.key.clone(), path }))
    }

    pub fn take_warning(&self) -> Option<String> {
        self.warning.get()?.lock().take()
    }

    fn compiled(&self, package: &Package) -> Result<Arc<Compiled>> {
        let slot = self.slots.lock().entry(package.digest.clone()).or_default().clone();
        slot.get_or_init(|| self.prepare(package)).clone().map_err(|cause| {
            let name =
                package.path.as_ref().map_or_else(|| package.name.clone(), |path| path.display().to_string());
            cause.during(format_args!("can't load the plugin package {name}"))
        })
    }

    fn prepare(&self, package: &Package) -> Result<Arc<Compiled>> {
        let key = self.key(package);
        let (component, cached) = match self.cache.get_or_init(|| Cache::open(&self.folder)) {
            Ok(cache) => self.through_cache(cache, &key, package)?,
            Err(error) => {
                self.warn(error);
                (self.compile(package)?, None)
            }
        };
        let loaded = Arc::new(self.loader.link(&component)?);
        Ok(Arc::new(Compiled { loaded, key, cached, temporary: OnceLock::new() }))
    }

    fn through_cache(
        &self,
        cache: &Cache,
        key: &str,
        package: &Package,
    ) -> Result<(Component, Option<PathBuf>)> {
        let read = || {
            let path = cache.find(key)?;
            // SAFETY: the cache gives only files that this user's drover wrote and nothing has changed.
            Some((unsafe { self.loader.read(&path) }.ok()?, Some(path)))
        };
        if let Some(found) = read() {
            return Ok(found);
        }
        let _turn = cache.take_turn(key);
        if let Some(found) = read() {
            return Ok(found);
        }
        let component = self.compile(package)?;
        let stored = cache.store(key, &component.serialize().map_err(Diagnostic::new)?);
        Ok((component, stored.inspect_err(|error| self.warn(error)).ok()))
    }

    fn compile(&self, package: &Package) -> Result<Component> {
        Component::from_binary(self.loader.engine(), package.bytes())
            .map_err(|error| Diagnostic::new(format!("it doesn't compile: {error:#}")))
    }

    fn key(&self, package: &Package) -> String {
        let mut hasher = KeyHasher(Sha256::new_with_prefix(&package.digest));
        self.loader.engine().precompile_compatibility_hash().hash(&mut hasher);
        hex::encode(hasher.0.finalize())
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
