use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use drover_plugin::Log;
use rustix::process::{Resource, getrlimit};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::connection::Connection;
use crate::error::failed;
use crate::flight::{Flight, Lease};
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

/// For the runtime, plugins' code and logs.
const DESCRIPTORS_RESERVED: u64 = 32;

/// One connection for each endpoint, opened on first use and shared by concurrent callers.
///
/// A call that finds its connection dead opens a new one. A call whose connection dies under it
/// fails, and is never repeated, since the module may have run.
pub struct Connections {
    payloads: Arc<Payloads>,
    cache_dir: PathBuf,
    open: Slots<Endpoint, Connection>,
    limit: usize,
    /// One for each call under way, so that calls wait where they would run out of descriptors.
    permits: Arc<Semaphore>,
    /// After an interruption, tasks that are under way must not get any further.
    is_closed: AtomicBool,
}

impl Connections {
    /// `cache_dir` is the controller's own. The agent for `local` is cached below it.
    pub fn new(agents: Vec<AgentImage>, cache_dir: PathBuf) -> Connections {
        let descriptors =
            getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).saturating_sub(DESCRIPTORS_RESERVED);
        let limit = (descriptors / DESCRIPTORS_FOR_EACH).clamp(1, MAX_CONNECTIONS) as usize;
        let (payloads, permits) = (Payloads::new(agents).into(), Semaphore::new(limit).into());
        Self { payloads, cache_dir, open: Slots::new(), limit, permits, is_closed: false.into() }
    }

    pub async fn send(&self, route: &Route, request: ModuleRequest) -> Result<Flight, TransportError> {
        Flight::start(self.lease(route).await?.into(), request, None).await
    }

    /// Streams a file from the target to a path on the controller, which it replaces atomically.
    pub async fn receive(
        &self,
        route: &Route,
        request: FileRequest<'_>,
        log: &dyn Log,
    ) -> Result<(), TransportError> {
        fetch::receive(&self.lease(route).await?.agent.session, request, log).await
    }

    /// Runs a command with no agent, over a login of its own.
    pub async fn run_raw(&self, route: &Route, request: RawRequest) -> Result<RawOutput, TransportError> {
        let _permit = self.admit(route).await?;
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

    async fn admit(&self, route: &Route) -> Result<Option<OwnedSemaphorePermit>, TransportError> {
        let permit = match route.endpoint {
            Endpoint::Local => None,
            _ => self.permits.clone().acquire_owned().await.ok(),
        };
        if self.is_closed.load(Ordering::Relaxed) {
            return Err(failed("the run has ended"));
        }
        route.escalation.iter().try_for_each(Escalation::check).map(|()| permit)
    }

    async fn lease(&self, route: &Route) -> Result<Lease, TransportError> {
        let permit = self.admit(route).await?;
        let open = async {
            self.open.shrink_to(self.limit);
            Box::pin(Connection::open(route, &self.payloads, &self.cache_dir)).await
        };
        let connection = self.open.get(&route.endpoint, open).await?;
        let (agent, payloads) = (connection.agent(route, &self.payloads).await?, self.payloads.clone());
        Ok(Lease { route: route.clone(), agent, payloads, _connection: connection, _permit: permit })
    }
}
