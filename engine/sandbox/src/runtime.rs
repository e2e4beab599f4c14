//! Runs plugins on the controller.

mod cache;
mod callback;
mod compiler;
mod events;
mod filter;
mod packages;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use drover_grants::Rights;
use drover_plugin::{
    Artifact, Callback, Console, Instances, Modes, Package, Permit, Platform, Plugin, Project, Sandbox,
    Target,
};
use drover_value::{Fault, Map, Result, Value};

pub use self::compiler::{Compiler, compile_stdin};
use self::packages::Packages;
use crate::bindings::wit::types::Failure;
use crate::exports::{Exports, Lookup, Module};
use crate::host::Host;
use crate::instance::{Instance, stopped};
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
    /// until it is used. Without a `compiler`, third parties' packages are compiled in this process.
    pub fn new(cache_dir: PathBuf, compiler: Option<Compiler>) -> Self {
        Self { packages: Packages::new(cache_dir.join("compiled"), compiler) }
    }

    fn instantiate<E: Exports>(&self, plugin: &Plugin, mut host: Host) -> Result<Instance<E>> {
        let package = self.packages.load(plugin.package.code()?, &host.gate.rights)?;
        host.sources = plugin.package.script.as_ref().map(|script| script.sandboxed.sources()).transpose()?;
        if let Some(warning) = self.packages.take_warning() {
            host.log.warn(&warning);
        }
        Instance::new(&package, host, plugin)
    }
}

impl Sandbox for Runtime {
    fn filter(
        &self,
        plugin: &Plugin,
        arguments: Vec<Value>,
        keywords: Map,
        instances: &Instances,
        permit: Permit,
    ) -> Result<Value, Fault> {
        filter::call(self, plugin, arguments, keywords, instances, permit)
    }

    fn lookup(
        &self,
        plugin: &Plugin,
        terms: Vec<Value>,
        options: Map,
        project: Arc<dyn Project>,
        permit: Permit,
    ) -> Result<Vec<Value>, Fault> {
        let mut host = Host::new(World::Lookup, permit);
        host.project = Some(project);
        let (terms, options) = (host.encode(&terms.into())?, host.encode(&options.into())?);
        let instance = self.instantiate::<Lookup>(plugin, host)?;
        let (mut instance, returned) = instance.call(plugin, |lookup, store| {
            lookup.run.call(store, (plugin.name().to_owned(), terms, options))
        })?;
        match returned_value(plugin, instance.host(), returned)? {
            Value::List(items) => Ok(Arc::unwrap_or_clone(items)),
            other => Err(values::wrong_type(&format!("the result of {plugin}"), "list", &other).into()),
        }
    }

    fn control(
        &self,
        plugin: &Plugin,
        arguments: Map,
        modes: Modes,
        project: Arc<dyn Project>,
        target: Arc<dyn Target>,
        permit: Permit,
    ) -> Result<Map> {
        let mut host = Host::new(World::Controller, permit);
        host.project = Some(project);
        host.target = Some(target);
        let invocation = invocation(plugin.name().to_owned(), host.encode(&arguments.into())?, modes);
        let instance = self.instantiate::<Module>(plugin, host)?;
        let (mut instance, returned) =
            instance.call(plugin, |controller, store| controller.run.call(store, (invocation,)))?;
        match returned_value(plugin, instance.host(), returned)? {
            Value::Map(result) => values::plain_map(&result, &instance.host().gate.rights),
            other => Err(values::wrong_type(&format!("the result of {plugin}"), "mapping", &other)),
        }
    }

    fn callback(
        &self,
        plugin: &Plugin,
        options: Map,
        modes: Modes,
        console: Arc<dyn Console>,
        permit: Permit,
    ) -> Result<Box<dyn Callback>> {
        let mut host = Host::new(World::Callback, permit);
        host.screen = (!plugin.declaration().background).then(|| console.into());
        host.may_annotate = plugin.declaration().wraps.is_some();
        let options = host.expand_arguments(options, &plugin.path_parameters());
        let options = options.map_err(|cause| stopped(cause, plugin))?;
        Ok(Box::new(callback::Running::start(plugin, self.instantiate(plugin, host)?, options, modes)?))
    }

    fn artifact(&self, package: &Package, rights: &Rights, platform: &Platform) -> Result<Arc<Artifact>> {
        self.packages.artifact(package.code()?, rights, platform)
    }
}

/// A marker as the whole result means that the plugin needed the value behind it.
fn returned_value(plugin: &Plugin, host: &Host, returned: Result<Vec<u8>, Failure>) -> Result<Value, Fault> {
    let bytes = returned.map_err(|failure| host.diagnose(failure))?;
    match host.decode(&bytes) {
        Ok(Value::Fault(fault)) => Err(Arc::unwrap_or_clone(fault)),
        Ok(value) => Ok(value),
        Err(cause) => Err(cause.during(format_args!("{plugin} returned a bad value")).into()),
    }
}
