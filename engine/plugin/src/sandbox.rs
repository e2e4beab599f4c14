use std::any::Any;
use std::sync::Arc;

use drover_grants::{Act, Capability, Rights};
use drover_value::{Fault, Map, Result, Value};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::event::{Timed, Topics};
use crate::{Artifact, Console, Log, Package, Platform, Plugin, Project, Target};

/// Runs plugins on the controller.
///
/// Every call is synchronous, wants a thread with a large stack, and may call back into the engine,
/// and from there into the sandbox again. Options and arguments are already checked against the
/// manifest.
pub trait Sandbox: Send + Sync {
    /// Applies a filter or a test, by the plugin's kind. The input is the first of `arguments`.
    fn filter(
        &self,
        plugin: &Plugin,
        arguments: Vec<Value>,
        keywords: Map,
        instances: &Instances,
        permit: Permit,
    ) -> Result<Value, Fault>;

    fn lookup(
        &self,
        plugin: &Plugin,
        terms: Vec<Value>,
        options: Map,
        project: Arc<dyn Project>,
        permit: Permit,
    ) -> Result<Vec<Value>, Fault>;

    /// Runs a module's controller half. The result is plain data: no marker, handle or trusted text.
    fn control(
        &self,
        plugin: &Plugin,
        arguments: Map,
        modes: Modes,
        project: Arc<dyn Project>,
        target: Arc<dyn Target>,
        permit: Permit,
    ) -> Result<Map>;

    fn callback(
        &self,
        plugin: &Plugin,
        options: Map,
        modes: Modes,
        console: Arc<dyn Console>,
        permit: Permit,
    ) -> Result<Box<dyn Callback>>;

    /// The package, compiled for an agent.
    fn artifact(&self, package: &Package, rights: &Rights, platform: &Platform) -> Result<Arc<Artifact>>;
}

/// What one call may do, and whom it tells.
#[derive(Clone)]
pub struct Permit {
    pub rights: Arc<Rights>,
    pub log: Arc<dyn Log>,
}

impl Permit {
    /// Decides on something that the engine does for the plugin, and records that.
    pub fn check(&self, capability: Capability, name: &str) -> Result<()> {
        let verdict = self.rights.check(capability, name);
        self.log.record(&Act::new(capability, name, verdict.is_ok()));
        verdict
    }
}

/// A running callback plugin.
pub trait Callback: Send {
    /// What it has subscribed to. None, once it has crashed or been stopped.
    fn topics(&self) -> Option<Topics>;

    /// How many events one call may bring.
    fn most_events(&self) -> usize {
        usize::MAX
    }

    /// Passes over the events of other topics.
    fn handle(&mut self, events: &[Arc<Timed>]) -> Result<()>;
}

/// The filter instances of one task on one host, which the sandbox fills. A third party's filter
/// lives no longer than this, so it can't carry one host's secrets to another.
#[derive(Default)]
pub struct Instances(pub Mutex<Vec<Box<dyn Any + Send>>>);

/// How a task runs its modules, or how the whole run was started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modes {
    pub check: bool,
    pub diff: bool,
    pub verbosity: u8,
    /// Someone wants programs' output while they run.
    pub live: bool,
}
