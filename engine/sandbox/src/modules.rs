//! Runs modules on a target.

mod expansion;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_plugin::{Log, Modes};
use drover_value::{Diagnostic, Map, Result, Value, cbor};
use parking_lot::Mutex;

use crate::bindings::kinds::module::Guest;
use crate::bindings::wit::types::Invocation;
use crate::host::{Attachments, Environment, Files, Host};
use crate::instance::Instance;
use crate::loaded::{Loaded, Loader};
use crate::values;
use crate::world::World;

/// Runs precompiled modules. Many calls may run at once, on different threads.
pub struct Modules {
    loader: Loader,
    loaded: Mutex<HashMap<PathBuf, Arc<Loaded>>>,
}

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
        Ok(Self { loader: Loader::new()?, loaded: Mutex::default() })
    }

    /// Loads a compiled package, once for each path.
    ///
    /// # Safety
    ///
    /// The file is run as native code. It must be an artifact from our own controller, in a folder
    /// that only this user can write.
    pub unsafe fn load(&self, artifact: &Path) -> Result<Arc<Loaded>> {
        let mut loaded = self.loaded.lock();
        if let Some(package) = loaded.get(artifact) {
            return Ok(package.clone());
        }
        // SAFETY: the caller vouches for the file.
        let component =
            unsafe { self.loader.read(artifact) }.map_err(|error| Diagnostic::new(format!("{error:#}")));
        let package = component.and_then(|component| self.loader.link(&component));
        let package = Arc::new(
            package.map_err(|cause| cause.during(format_args!("can't load {}", artifact.display())))?,
        );
        loaded.insert(artifact.to_owned(), package.clone());
        Ok(package)
    }

    /// Runs a module in a fresh instance, and returns its result map as CBOR. The error is the module's
    /// own `failure`, or its trap. The thread needs a stack of 1 MiB or more.
    pub fn run(&self, package: &Loaded, call: ModuleCall, log: Arc<dyn Log>) -> Result<Vec<u8>> {
        let subject = &format!("the module '{}'", call.name);
        let mut host = Host::new(World::Module, log);
        host.environment = Environment::new(call.environment);
        host.files = Files::new(call.directory, call.scratch_root);
        host.attachments = Attachments::new(call.attachments);
        let arguments = expansion::expand(call.arguments, &call.path_parameters, &mut host)?;
        let invocation = invocation(call.name, cbor::encode(&arguments.into()), call.modes);

        let instance = Instance::<Guest>::new(package, host, subject)?;
        let (mut instance, returned) =
            instance.call(subject, |module, store| module.call_run(store, &invocation))?;
        let result = returned.map_err(|failure| instance.host().diagnose(failure))?;
        match values::decode(&result, None) {
            Ok(Value::Map(_)) => Ok(result),
            Ok(other) => Err(values::wrong_type(&format!("the result of {subject}"), "mapping", &other)),
            Err(cause) => Err(cause.during(format_args!("{subject} returned a bad value"))),
        }
    }
}

pub(crate) fn invocation(name: String, arguments: Vec<u8>, modes: Modes) -> Invocation {
    Invocation { name, arguments, check_mode: modes.check, diff_mode: modes.diff, verbosity: modes.verbosity }
}
