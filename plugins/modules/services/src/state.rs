//! What a task asks of a service, whichever manager has it.

use drover_sdk::{Error, Result, bail, error};
use serde::Deserialize;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Reloaded,
    Restarted,
    Started,
    Stopped,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reloaded => "reloaded",
            Self::Restarted => "restarted",
            Self::Started => "started",
            Self::Stopped => "stopped",
        }
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Reloaded => "reload",
            Self::Restarted => "restart",
            Self::Started => "start",
            Self::Stopped => "stop",
        }
    }

    /// Where it leaves the service.
    pub fn outcome(self) -> Self {
        if self == Self::Stopped { self } else { Self::Started }
    }

    pub fn holds(self, is_running: bool) -> bool {
        self == if is_running { Self::Started } else { Self::Stopped }
    }
}

pub fn require_a_goal(state: Option<State>, enabled: Option<bool>) -> Result<()> {
    if state.is_none() && enabled.is_none() {
        bail!("one of the following is required: state, enabled");
    }
    Ok(())
}

pub fn check_name(name: &str) -> Result<()> {
    if name.starts_with('-') {
        return Err(error!("'{name}' is not the name of a service").hint("a name can't start with '-'"));
    }
    Ok(())
}

/// Playbooks match on this text, with or without `place`.
pub fn not_found(name: &str, place: &str) -> Error {
    error!("Could not find the requested service {name}: {place}")
}
