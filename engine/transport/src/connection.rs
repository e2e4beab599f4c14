//! One login, and the agents that it has started as other users.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::process::Command;
use tokio::sync::OnceCell;

use crate::agent::Agent;
use crate::bootstrap::{Bootstrap, Greeting};
use crate::error::{Result, TransportError};
use crate::payloads::Payloads;
use crate::slots::{Mortal, Slots};
use crate::{Endpoint, Escalation, Route, Ssh, process};

/// The least time that sudo gets to prompt, or to judge a password.
const SUDO_SECONDS: u32 = 12;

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
        };
        Ok(Self { login: Arc::new(Agent::new(greeting, bootstrap.compress)), escalated: Slots::new() })
    }

    pub async fn agent(&self, route: &Route, payloads: &Payloads) -> Result<Arc<Agent>> {
        match &route.escalation {
            // Ansible skips sudo for the user that it logged in as, so root needs none installed.
            Some(escalation) if login_name(&route.endpoint).await != Some(&escalation.user) => {
                self.escalated.get(escalation, self.escalate(escalation, route, payloads)).await
            }
            _ => Ok(Arc::clone(&self.login)),
        }
    }

    async fn escalate(&self, escalation: &Escalation, route: &Route, payloads: &Payloads) -> Result<Agent> {
        let seconds = match &route.endpoint {
            Endpoint::Local => SUDO_SECONDS,
            Endpoint::Ssh(ssh) => SUDO_SECONDS.max(ssh.timeout_seconds),
        };
        let bootstrap = bootstrap(route, payloads);
        let greeting = bootstrap.run(|script| escalation.open(script, &self.login.session, seconds)).await?;
        Ok(Agent::new(greeting, bootstrap.compress))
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
    Bootstrap { payloads, place: route.remote_tmp.as_deref(), compress: route.endpoint != Endpoint::Local }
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

async fn login_name(endpoint: &Endpoint) -> Option<&String> {
    static LOCAL: OnceCell<Option<String>> = OnceCell::const_new();
    match endpoint {
        Endpoint::Local => LOCAL.get_or_init(local_user_name).await.as_ref(),
        Endpoint::Ssh(ssh) => ssh.user.as_ref(),
    }
}

async fn local_user_name() -> Option<String> {
    let output = Command::new("id").arg("-un").output().await.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
