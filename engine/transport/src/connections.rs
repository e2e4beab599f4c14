use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use drover_plugin::Log;
use drover_value::Map;
use rustix::process::{Resource, getrlimit};

use crate::connection::Connection;
use crate::error::failed;
use crate::payloads::Payloads;
use crate::slots::Slots;
use crate::{
    AgentImage, Endpoint, Escalation, FileRequest, ModuleRequest, RawOutput, RawRequest, Route,
    TransportError, fetch, raw,
};

/// Each is an `ssh` process, of a few megabytes.
const MAX_CONNECTIONS: u64 = 1024;

/// Three pipes and a handle on the process, and as many again left for other uses.
const DESCRIPTORS_FOR_EACH: u64 = 8;

/// One connection for each endpoint, opened on first use and shared by concurrent callers.
///
/// A call that finds its connection dead opens a new one. A call whose connection dies under it
/// fails, and is never repeated, since the module may have run.
pub struct Connections {
    payloads: Payloads,
    cache_dir: PathBuf,
    open: Slots<Endpoint, Connection>,
    limit: usize,
    /// After an interruption, tasks that are under way must not get any further.
    is_closed: AtomicBool,
}

impl Connections {
    /// `cache_dir` is the controller's own. The agent for `local` is cached below it.
    pub fn new(agent: AgentImage, cache_dir: PathBuf) -> Connections {
        let descriptors = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        let limit = (descriptors / DESCRIPTORS_FOR_EACH).clamp(1, MAX_CONNECTIONS) as usize;
        Self { payloads: Payloads::new(agent), cache_dir, open: Slots::new(), limit, is_closed: false.into() }
    }

    /// A module that fails or traps gives a result with `failed` and `msg`, not an error. A denial is one.
    pub async fn run_module(
        &self,
        route: &Route,
        request: ModuleRequest,
        log: &dyn Log,
    ) -> Result<Map, TransportError> {
        let connection = self.connect(route).await?;
        let agent = connection.agent(route, &self.payloads).await?;
        agent.run_module(&request, &self.payloads, log).await
    }

    /// Streams a file from the target to a path on the controller, which it replaces atomically.
    pub async fn receive(
        &self,
        route: &Route,
        request: FileRequest<'_>,
        log: &dyn Log,
    ) -> Result<(), TransportError> {
        let connection = self.connect(route).await?;
        let agent = connection.agent(route, &self.payloads).await?;
        fetch::receive(&agent.session, request, log).await
    }

    /// Runs a command with no agent, over a login of its own.
    pub async fn run_raw(&self, route: &Route, request: RawRequest) -> Result<RawOutput, TransportError> {
        self.check(route)?;
        raw::run(route, request, &self.cache_dir).await
    }

    /// Makes the next call log in anew. Calls that are under way finish on the old connection.
    pub async fn reset(&self, endpoint: &Endpoint) {
        if let Endpoint::Ssh(ssh) = endpoint {
            ssh.stop_master().await;
        }
        self.open.forget(endpoint);
    }

    /// Hangs up on every target, and waits for none of them.
    pub async fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        for connection in self.open.drain() {
            connection.close();
        }
    }

    fn check(&self, route: &Route) -> Result<(), TransportError> {
        if self.is_closed.load(Ordering::Relaxed) {
            return Err(failed("the run has ended"));
        }
        route.escalation.iter().try_for_each(Escalation::check)
    }

    async fn connect(&self, route: &Route) -> Result<Arc<Connection>, TransportError> {
        self.check(route)?;
        let open = async {
            self.open.shrink_to(self.limit);
            Box::pin(Connection::open(route, &self.payloads, &self.cache_dir)).await
        };
        self.open.get(&route.endpoint, open).await
    }
}
