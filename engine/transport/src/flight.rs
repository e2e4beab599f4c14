//! A module's call, between being sent and being answered.

use std::sync::Arc;

use drover_plugin::Log;
use drover_protocol::frame::Id;
use drover_value::Map;
use tokio::sync::OwnedSemaphorePermit;

use crate::agent::{Agent, Outcome};
use crate::connection::Connection;
use crate::error::{Result, failed};
use crate::payloads::Payloads;
use crate::session::Exchange;
use crate::{ModuleRequest, Route};

/// An agent that is in use, and so is not hung up on.
pub(crate) struct Lease {
    pub route: Route,
    pub agent: Arc<Agent>,
    pub payloads: Arc<Payloads>,
    pub _connection: Arc<Connection>,
    pub _permit: Option<OwnedSemaphorePermit>,
}

/// Names a call, so that another can be sent behind it.
#[derive(Clone)]
pub struct Ticket {
    lease: Arc<Lease>,
    id: Id,
}

pub struct Flight {
    lease: Arc<Lease>,
    request: ModuleRequest,
    exchange: Exchange,
}

impl Ticket {
    pub fn leads_along(&self, route: &Route) -> bool {
        self.lease.route == *route && self.lease.agent.session.is_open()
    }

    /// Sends a call that the agent starts once this one has ended.
    pub async fn follow(&self, request: ModuleRequest) -> Result<Flight> {
        Flight::start(self.lease.clone(), request, Some(self.id)).await
    }
}

impl Flight {
    pub(crate) async fn start(lease: Arc<Lease>, request: ModuleRequest, after: Option<Id>) -> Result<Self> {
        let exchange = lease.agent.send(&request, after, &lease.payloads).await?;
        Ok(Self { lease, request, exchange })
    }

    pub fn ticket(&self) -> Ticket {
        Ticket { lease: self.lease.clone(), id: self.exchange.sender.id }
    }

    /// A module that fails or traps gives a result with `failed` and `msg`, not an error. A denial is one.
    pub async fn result(self, log: &dyn Log) -> Result<Map> {
        let Self { lease, request, exchange } = self;
        if let Outcome::Ran(result) = request.outcome(exchange, log).await? {
            return Ok(result);
        }
        // The module never started, so it is safe to ask again.
        lease.agent.provide_anew(&request, &lease.payloads).await?;
        match request.outcome(lease.agent.send(&request, None, &lease.payloads).await?, log).await? {
            Outcome::Ran(result) => Ok(result),
            Outcome::NotRun { reason } => {
                Err(failed(format!("the agent could not load the module '{}': {reason}", request.name)))
            }
        }
    }

    /// For a call that follows another. There is none if the agent did not run it.
    pub async fn result_if_run(self, log: &dyn Log) -> Result<Option<Map>> {
        Ok(match self.request.outcome(self.exchange, log).await? {
            Outcome::Ran(result) => Some(result),
            Outcome::NotRun { .. } => None,
        })
    }
}
