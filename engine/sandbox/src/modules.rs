//! Runs modules on a target.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_plugin::{Log, Modes};
use drover_value::{Diagnostic, Map, Result};

/// Runs precompiled modules. Many calls may run at once, on different threads.
pub struct Modules(());

/// A package that is ready to run.
pub struct Loaded(());

/// One call of a module.
pub struct ModuleCall {
    pub name: String,
    pub arguments: Map,
    /// The arguments in which `~`, `~user` and `$VARIABLES` are expanded.
    pub path_parameters: Vec<String>,
    pub modes: Modes,
    /// Laid over the process's own.
    pub environment: Vec<(String, String)>,
    /// What relative paths and programs start from.
    pub directory: Option<PathBuf>,
    pub attachments: Vec<(String, File)>,
    /// Where the call's scratch directory is made.
    pub scratch_root: PathBuf,
}

impl Modules {
    pub fn new() -> Result<Self> {
        Ok(Self(()))
    }

    /// # Safety
    ///
    /// The file must be an artifact from our own controller, in a folder that only this user can write.
    pub unsafe fn load(&self, artifact: &Path) -> Result<Arc<Loaded>> {
        Err(Diagnostic::new(format!("this build can't load {}", artifact.display())))
    }

    /// Returns the result map as CBOR.
    pub fn run(&self, _package: &Loaded, call: ModuleCall, _log: Arc<dyn Log>) -> Result<Vec<u8>> {
        Err(Diagnostic::new(format!("this build can't run {}", call.name)))
    }
}
