//! Runs modules on a target.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Limits;
use drover_plugin::{Modes, Permit, Sources};
use drover_value::{Diagnostic, Map, Result, Value, cbor};
use parking_lot::Mutex;

use crate::bindings::wit::types::Invocation;
use crate::exports::Module;
use crate::host::{Attachments, Environment, Files, Host};
use crate::instance::{Instance, stopped};
use crate::loaded::{Loaded, Loaders};
use crate::values;
use crate::world::World;

/// Runs precompiled modules. Many calls may run at once, on different threads.
#[derive(Default)]
pub struct Modules {
    loaders: Loaders,
    /// By path and size of stack.
    loaded: Mutex<HashMap<(PathBuf, usize), Arc<Loaded>>>,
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
    pub sources: Option<Arc<Sources>>,
    /// Whether anyone hears its log, and so can mask what it names as secret.
    pub is_heard: bool,
    /// Where the call's scratch directory is made.
    pub scratch_root: PathBuf,
}

pub struct Returned {
    /// A map, as CBOR.
    pub result: Vec<u8>,
    pub has_facts: bool,
}

impl Modules {
    /// Loads a compiled package, once for each path.
    ///
    /// # Safety
    ///
    /// The file is run as native code. It must be an artifact from our own controller, in a folder
    /// that only this user can write.
    pub unsafe fn load(&self, artifact: &Path, limits: &Limits) -> Result<Arc<Loaded>> {
        let (mut loaded, key) = (self.loaded.lock(), (artifact.to_owned(), limits.stack_bytes()));
        if let Some(package) = loaded.get(&key) {
            return Ok(package.clone());
        }
        let loader = self.loaders.get(limits.stack_bytes())?;
        // SAFETY: the caller vouches for the file.
        let component =
            unsafe { loader.read(artifact) }.map_err(|error| Diagnostic::new(format!("{error:#}")));
        let package = component.and_then(|component| loader.link(&component));
        let package = Arc::new(
            package.map_err(|cause| cause.during(format_args!("can't load {}", artifact.display())))?,
        );
        loaded.insert(key, package.clone());
        Ok(package)
    }

    /// Runs a module in a fresh instance. The error is the module's own `failure`, or its trap.
    /// The thread needs a stack of 8 MiB or more.
    pub fn run(&self, package: &Loaded, call: ModuleCall, permit: Permit) -> Result<Returned> {
        let subject = &format!("the module '{}'", call.name);
        let mut host = Host::new(World::Module, permit);
        host.environment = Environment::new(call.environment);
        host.files = Files::new(call.directory, call.scratch_root);
        host.live_bytes = call.modes.live.then(|| host.gate.rights.limits.output_bytes());
        host.attachments = Attachments::new(call.attachments);
        host.sources = call.sources;
        host.arguments = call.is_heard.then(|| call.arguments.clone().into());
        let arguments = host.expand_arguments(call.arguments, &call.path_parameters);
        let arguments = arguments.map_err(|cause| stopped(cause, subject))?;
        let invocation = invocation(call.name, cbor::encode(&arguments.into()), call.modes);

        let instance = Instance::<Module>::new(package, host, subject)?;
        let (mut instance, returned) =
            instance.call(subject, |module, store| module.run.call(store, (invocation,)))?;
        let result = returned.map_err(|failure| instance.host().diagnose(failure))?;
        match values::decode(&result, None, &instance.host().gate.rights) {
            Ok(Value::Map(map)) => Ok(Returned { has_facts: map.is_set("ansible_facts"), result }),
            Ok(other) => Err(values::wrong_type(&format!("the result of {subject}"), "mapping", &other)),
            Err(cause) => Err(cause.during(format_args!("{subject} returned a bad value"))),
        }
    }
}

/// Opens a file that a controller half asks to receive, if its rights on the target allow that.
pub fn open_to_send(
    path: &Path,
    directory: PathBuf,
    environment: Vec<(String, String)>,
    permit: Permit,
) -> Result<File> {
    let mut host = Host::new(World::Module, permit);
    host.environment = Environment::new(environment);
    host.files = Files::new(Some(directory), std::env::temp_dir());
    let opened = host.open_without_waiting(&crate::os_string::encode(path));
    opened.map_err(|failure| failure.explain(|| format!("could not read {} on the target", path.display())))
}

pub(crate) fn invocation(name: String, arguments: Vec<u8>, modes: Modes) -> Invocation {
    Invocation { name, arguments, check_mode: modes.check, diff_mode: modes.diff, verbosity: modes.verbosity }
}
