//! Runs plugins on the controller.

mod cache;
mod callback;
mod events;
mod filter;
mod packages;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use drover_plugin::{
    Artifact, Callback, Console, Instances, Log, Modes, Package, Plugin, Project, Sandbox, Target,
};
use drover_value::{Fault, Map, Result, Value};

use self::packages::Packages;
use crate::bindings::kinds::{controller, lookup};
use crate::bindings::wit::types::Failure;
use crate::host::Host;
use crate::instance::{Exports, Instance};
use crate::modules::invocation;
use crate::values;
use crate::world::World;

/// The [`Sandbox`], on wasmtime.
///
/// Nested calls share their thread's stack, and guests alone may take 16 MiB of it.
pub struct Runtime {
    packages: Packages,
}

impl Runtime {
    /// Compiled packages are kept in `compiled/` under `cache_dir`. Nothing is compiled or loaded
    /// until it is used.
    pub fn new(cache_dir: PathBuf) -> Result<Self> {
        Ok(Self { packages: Packages::new(cache_dir.join("compiled"))? })
    }

    fn instantiate<E: Exports>(&self, plugin: &Plugin, host: Host) -> Result<Instance<E>> {
        let package = self.packages.load(&plugin.package)?;
        if let Some(warning) = self.packages.take_warning() {
            host.log.warn(&warning);
        }
        Instance::new(&package, host, &Named(plugin))
    }
}

impl Sandbox for Runtime {
    fn filter(
        &self,
        plugin: &Plugin,
        arguments: Vec<Value>,
        keywords: Map,
        instances: &Instances,
        log: Arc<dyn Log>,
    ) -> Result<Value, Fault> {
        filter::call(self, plugin, arguments, keywords, instances, log)
    }

    fn lookup(
        &self,
        plugin: &Plugin,
        terms: Vec<Value>,
        options: Map,
        project: Arc<dyn Project>,
        log: Arc<dyn Log>,
    ) -> Result<Vec<Value>, Fault> {
        let mut host = Host::new(World::Lookup, log);
        host.project = Some(project);
        let (terms, options) = (host.encode(&terms.into())?, host.encode(&options.into())?);
        let instance = self.instantiate::<lookup::Guest>(plugin, host)?;
        let (mut instance, returned) = instance
            .call(&Named(plugin), |lookup, store| lookup.call_run(store, plugin.name(), &terms, &options))?;
        match returned_value(plugin, instance.host(), returned)? {
            Value::List(items) => Ok(Arc::unwrap_or_clone(items)),
            other => {
                Err(values::wrong_type(&format!("the result of {}", Named(plugin)), "list", &other).into())
            }
        }
    }

    fn control(
        &self,
        plugin: &Plugin,
        arguments: Map,
        modes: Modes,
        project: Arc<dyn Project>,
        target: Arc<dyn Target>,
        log: Arc<dyn Log>,
    ) -> Result<Map> {
        let mut host = Host::new(World::Controller, log);
        host.project = Some(project);
        host.target = Some(target);
        let invocation = invocation(plugin.name().to_owned(), host.encode(&arguments.into())?, modes);
        let instance = self.instantiate::<controller::Guest>(plugin, host)?;
        let (mut instance, returned) =
            instance.call(&Named(plugin), |controller, store| controller.call_run(store, &invocation))?;
        match returned_value(plugin, instance.host(), returned)? {
            Value::Map(result) => values::plain_map(&result),
            other => Err(values::wrong_type(&format!("the result of {}", Named(plugin)), "mapping", &other)),
        }
    }

    fn callback(
        &self,
        plugin: &Plugin,
        options: Map,
        verbosity: u8,
        console: Arc<dyn Console>,
        log: Arc<dyn Log>,
    ) -> Result<Box<dyn Callback>> {
        let mut host = Host::new(World::Callback, log);
        host.screen = Some(console.into());
        Ok(Box::new(callback::Running::start(plugin, self.instantiate(plugin, host)?, options, verbosity)?))
    }

    fn artifact(&self, package: &Arc<Package>) -> Result<Arc<Artifact>> {
        self.packages.artifact(package)
    }
}

/// A marker as the whole result means that the plugin needed the value behind it.
fn returned_value(plugin: &Plugin, host: &Host, returned: Result<Vec<u8>, Failure>) -> Result<Value, Fault> {
    let bytes = returned.map_err(|failure| host.diagnose(failure))?;
    match host.decode(&bytes) {
        Ok(Value::Fault(fault)) => Err(Arc::unwrap_or_clone(fault)),
        Ok(value) => Ok(value),
        Err(cause) => Err(cause.during(format_args!("{} returned a bad value", Named(plugin))).into()),
    }
}

/// A plugin as errors name it.
struct Named<'a>(&'a Plugin);

impl fmt::Display for Named<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the {} '{}'", self.0.kind, self.0.name())?;
        match &self.0.package.path {
            Some(path) => write!(out, " in {}", path.display()),
            None => Ok(()),
        }
    }
}
