//! Compiles or loads each package once, when it is first used.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use drover_grants::Rights;
use drover_plugin::{Artifact, Package, Platform, contract};
use drover_value::{Diagnostic, Result};
use flate2::bufread::GzDecoder;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempPath};
use wasmtime::Engine;
use wasmtime::component::Component;

use super::Compiler;
use super::cache::Cache;
use crate::loaded::{Loaded, Loaders};

pub struct Packages {
    pub loaders: Loaders,
    compiler: Option<Compiler>,
    folder: PathBuf,
    cache: OnceLock<io::Result<Cache>>,
    engines: Slots<Platform, Engine>,
    /// By digest and size of stack.
    loaded: Slots<(String, usize), Arc<Loaded>>,
    artifacts: Slots<(String, Platform), Arc<Artifact>>,
    /// They stand in for entries until the run ends, where there could be no cache.
    temporary: Mutex<Vec<TempPath>>,
    /// Set by the first trouble with the cache, and emptied when that has been shown.
    warning: OnceLock<Mutex<Option<String>>>,
}

/// Each has a lock of its own, so a compilation holds up only those who need it.
type Slots<K, T> = Mutex<HashMap<K, Arc<OnceLock<Result<T>>>>>;

fn once<K: Eq + Hash, T: Clone>(slots: &Slots<K, T>, key: K, make: impl FnOnce() -> Result<T>) -> Result<T> {
    let slot = slots.lock().entry(key).or_default().clone();
    slot.get_or_init(make).clone()
}

enum Code {
    Cached(PathBuf),
    Uncached(Vec<u8>),
}

impl Packages {
    pub fn new(folder: PathBuf, compiler: Option<Compiler>) -> Self {
        let (loaders, cache, engines, loaded, artifacts, temporary, warning) = Default::default();
        Self { loaders, compiler, folder, cache, engines, loaded, artifacts, temporary, warning }
    }

    pub fn load(&self, package: &Package, rights: &Rights) -> Result<Arc<Loaded>> {
        let stack_bytes = rights.limits.stack_bytes();
        let load = || {
            let loader = self.loaders.get(stack_bytes)?;
            // SAFETY: it is this program's output, and the cache gives only files that nothing has changed.
            let read = || -> Result<_> {
                Ok(match self.code(loader.engine(), package, rights, &Platform::own())? {
                    Code::Cached(path) => {
                        unsafe { loader.read(&path) }.inspect_err(|_| drop(std::fs::remove_file(path)))
                    }
                    Code::Uncached(code) => unsafe { Component::deserialize(loader.engine(), code) },
                })
            };
            let component = match read()? {
                Err(_) => read()?,
                component => component,
            };
            loader.link(&component.map_err(|error| Diagnostic::new(format!("{error:#}")))?).map(Arc::new)
        };
        once(&self.loaded, (package.digest.clone(), stack_bytes), load).map_err(|cause| blame(package, cause))
    }

    pub fn artifact(&self, package: &Package, rights: &Rights, platform: &Platform) -> Result<Arc<Artifact>> {
        // What a third party's package imports is better explained here than by an agent.
        if !package.bundled && *platform == Platform::own() {
            self.load(package, rights)?;
        }
        let prepare = || {
            let engine = once(&self.engines, platform.clone(), || crate::engine::for_platform(platform))?;
            let path = match self.code(&engine, package, rights, platform)? {
                Code::Cached(path) => path,
                Code::Uncached(code) => self.temporary_file(&code)?,
            };
            Ok(Arc::new(Artifact { key: key(&engine, package), path }))
        };
        once(&self.artifacts, (package.digest.clone(), platform.clone()), prepare)
            .map_err(|cause| blame(package, cause))
    }

    pub fn take_warning(&self) -> Option<String> {
        self.warning.get()?.lock().take()
    }

    fn code(&self, engine: &Engine, package: &Package, rights: &Rights, platform: &Platform) -> Result<Code> {
        let key = key(engine, package);
        let compile = || {
            package.precompiled(&key).map_or_else(|| self.compile(engine, package, rights, platform), unpack)
        };
        let Ok(cache) =
            self.cache.get_or_init(|| Cache::open(&self.folder).inspect_err(|error| self.warn(error)))
        else {
            return compile().map(Code::Uncached);
        };
        if let Some(path) = cache.find(&key) {
            return Ok(Code::Cached(path));
        }
        let _turn = cache.take_turn(&key);
        if let Some(path) = cache.find(&key) {
            return Ok(Code::Cached(path));
        }
        let code = compile()?;
        Ok(cache
            .store(&key, &code)
            .inspect_err(|error| self.warn(error))
            .map_or(Code::Uncached(code), Code::Cached))
    }

    fn compile(
        &self,
        engine: &Engine,
        package: &Package,
        rights: &Rights,
        platform: &Platform,
    ) -> Result<Vec<u8>> {
        contract::check(package.bytes(), self.loaders.served)?;
        match self.compiler.as_ref().filter(|_| !package.bundled) {
            Some(compiler) => compiler.compile(package.bytes(), rights, platform),
            None => engine
                .precompile_component(package.bytes())
                .map_err(|error| Diagnostic::new(format!("it doesn't compile: {error:#}"))),
        }
    }

    fn temporary_file(&self, code: &[u8]) -> Result<PathBuf> {
        let written =
            NamedTempFile::with_prefix("drover-").and_then(|mut file| file.write_all(code).map(|()| file));
        let file = written.map_err(|error| {
            Diagnostic::new(format!("can't save its compiled code for targets: {error}"))
                .hint("set TMPDIR to a folder that you can write")
        })?;
        Ok(Path::to_owned(self.temporary.lock().push_mut(file.into_temp_path())))
    }

    fn warn(&self, error: &io::Error) {
        let folder = self.folder.display();
        let warning =
            format!("plugins are compiled again for each run, since they can't be kept in {folder}: {error}");
        self.warning.get_or_init(|| Mutex::new(Some(warning)));
    }
}

fn unpack(gzip: &[u8]) -> Result<Vec<u8>> {
    let mut code = Vec::new();
    GzDecoder::new(gzip).read_to_end(&mut code).map(|_| code).map_err(Diagnostic::new)
}

fn blame(package: &Package, cause: Diagnostic) -> Diagnostic {
    let name = package.path.as_ref().map_or_else(|| package.name.clone(), |path| path.display().to_string());
    cause.during(format_args!("can't load the plugin package {name}"))
}

fn key(engine: &Engine, package: &Package) -> String {
    let mut hasher = KeyHasher(Sha256::new_with_prefix(&package.digest));
    engine.precompile_compatibility_hash().hash(&mut hasher);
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
