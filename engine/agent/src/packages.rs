//! The precompiled packages that this agent has.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::Arc;

use drover_grants::Limits;
use drover_plugin::Sources;
use drover_sandbox::{DESCRIPTORS, Loaded, Modules};
use drover_value::{Diagnostic, Result};
use flate2::write::GzDecoder;
use parking_lot::Mutex;

use crate::cache;
use crate::exchange::Input;

#[derive(Default)]
pub struct Packages {
    pub modules: Modules,
    /// Those that the cache had no room for. They stay open, since `modules` knows each by its path.
    in_memory: Mutex<HashMap<String, File>>,
    sources: Mutex<HashMap<String, Arc<Sources>>>,
}

impl Packages {
    fn path(&self, key: &str) -> PathBuf {
        match self.in_memory.lock().get(key) {
            Some(file) => format!("{DESCRIPTORS}/{}", file.as_raw_fd()).into(),
            None => cache::path(key),
        }
    }

    pub fn sources(&self, key: &str) -> Result<Arc<Sources>> {
        if let Some(known) = self.sources.lock().get(key) {
            return Ok(known.clone());
        }
        let bytes = std::fs::read(self.path(key)).map_err(Diagnostic::new)?;
        if Sources::key(&bytes) != key {
            return Err(Diagnostic::new("its sources are damaged"));
        }
        let sources = Arc::new(Sources::unpack(&bytes)?);
        self.sources.lock().insert(key.to_owned(), sources.clone());
        Ok(sources)
    }

    pub fn get(&self, key: &str, limits: &Limits) -> Result<Arc<Loaded>> {
        // SAFETY: the file came from the controller, and is in the private cache or in memory.
        unsafe { self.modules.load(&self.path(key), limits) }
    }

    pub fn install(&self, key: &str, compressed: bool, input: &mut Input) -> Result<()> {
        let cannot = |error: io::Error| Diagnostic::new(error).during("the agent could not take a module");
        let bytes = receive(compressed, input).map_err(cannot)?;
        if cache::store(key, &bytes).is_ok() {
            return Ok(());
        }
        // With a full disk, or the cache removed, tasks still run: one of them may be the remedy.
        let file = in_memory(&bytes).map_err(cannot)?;
        self.in_memory.lock().entry(key.to_owned()).or_insert(file);
        Ok(())
    }
}

fn receive(compressed: bool, input: &mut Input) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if compressed {
        let mut decoder = GzDecoder::new(bytes);
        input.copy_to(&mut decoder)?;
        return decoder.finish();
    }
    input.copy_to(&mut bytes)?;
    Ok(bytes)
}

#[cfg(target_os = "linux")]
fn in_memory(bytes: &[u8]) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create("package", rustix::fs::MemfdFlags::CLOEXEC)?);
    io::Write::write_all(&mut file, bytes)?;
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
fn in_memory(_: &[u8]) -> io::Result<File> {
    Err(io::Error::other("its cache can't be written"))
}
