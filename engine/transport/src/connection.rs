//! One login, and the agents that it has started as other users.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::agent::Agent;
use crate::bootstrap::{Bootstrap, Greeting};
use crate::error::{Result, TransportError};
use crate::payloads::Payloads;
use crate::slots::{Mortal, Slots};
use crate::{Endpoint, Escalation, Route, Ssh, process, tunnel};

/// A task may restart the network, so a connection is given longer than it had to open.
const TIMEOUTS_TO_A_STALL: u32 = 6;

pub struct Connection {
    login: Arc<Agent>,
    escalated: Slots<Escalation, Agent>,
}

impl Connection {
    pub async fn open(route: &Route, payloads: &Payloads, cache_dir: &Path) -> Result<Self> {
        let bootstrap = bootstrap(route, payloads);
        let greeting = match &route.endpoint {
            Endpoint::Local => {
                let bootstrap = Bootstrap { place: cache_dir.to_str(), ..bootstrap };
                bootstrap.run(|script| async move { process::local_shell(&script) }).await?
            }
            Endpoint::Ssh(ssh) => log_in(ssh, bootstrap, cache_dir).await?,
            Endpoint::Container(container) => {
                bootstrap.run(|script| async move { container.open(&script) }).await?
            }
        };
        Ok(Self {
            login: Arc::new(Agent::new(greeting, !bootstrap.is_local, patience_seconds(route))),
            escalated: Slots::new(),
        })
    }

    pub async fn agent(&self, route: &Route, payloads: &Payloads) -> Result<Arc<Agent>> {
        let needed = route.needed_escalation();
        self.retire_all_but(needed).await;
        match needed {
            Some(escalation) => {
                self.escalated.get(escalation, self.escalate(escalation, route, payloads)).await
            }
            None => Ok(Arc::clone(&self.login)),
        }
    }

    /// The next task may change another user's groups, which a running agent would not take on, or
    /// remove that user, which `userdel` refuses while one runs. Root's agent stays.
    async fn retire_all_but(&self, needed: Option<&Escalation>) {
        for agent in self.escalated.take_idle(|other| other.user != "root" && Some(other) != needed) {
            agent.session.finish().await;
        }
    }

    async fn escalate(&self, escalation: &Escalation, route: &Route, payloads: &Payloads) -> Result<Agent> {
        let bootstrap = bootstrap(route, payloads);
        let greeting = bootstrap.run(|script| tunnel::open(escalation, script, &self.login.session)).await?;
        Ok(Agent::new(greeting, !bootstrap.is_local, patience_seconds(route)))
    }

    /// Hangs up even on calls that are under way. The other agents end with the login's.
    pub fn close(&self) {
        self.login.session.close();
    }
}

impl Mortal for Connection {
    fn is_alive(&self) -> bool {
        self.login.is_alive()
    }
}

impl Mortal for Agent {
    fn is_alive(&self) -> bool {
        self.session.is_open()
    }
}

fn bootstrap<'a>(route: &'a Route, payloads: &'a Payloads) -> Bootstrap<'a> {
    Bootstrap { payloads, place: route.remote_tmp.as_deref(), is_local: route.endpoint == Endpoint::Local }
}

fn patience_seconds(route: &Route) -> Option<u32> {
    let Endpoint::Ssh(ssh) = &route.endpoint else { return None };
    Some(ssh.timeout_seconds.saturating_mul(TIMEOUTS_TO_A_STALL)).filter(|seconds| *seconds > 0)
}

async fn log_in(ssh: &Ssh, bootstrap: Bootstrap<'_>, cache_dir: &Path) -> Result<Greeting> {
    let mut attempt = 0;
    loop {
        match bootstrap.run(|script| ssh.open(script, cache_dir)).await {
            // Repeating a wrong password could lock the account.
            Err(TransportError::Unreachable(cause))
                if attempt < ssh.retries
                    && !(ssh.password.is_some() && cause.message.contains("Permission denied")) =>
            {
                let pause = (2u64.saturating_pow(attempt) - 1).min(30);
                tokio::time::sleep(Duration::from_secs(pause)).await;
                attempt += 1;
            }
            outcome => return outcome,
        }
    }
}
