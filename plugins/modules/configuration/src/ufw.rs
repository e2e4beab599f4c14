//! `ufw`: the firewall's state, policies, rules and logging.

mod rule;
mod session;
mod status;

use drover_sdk::{Call, ModuleResult, Result, bail, warn};
use serde::Deserialize;

use self::rule::Rule;
use self::session::Session;
use self::status::Status;

#[derive(Deserialize)]
pub struct Ufw {
    state: Option<State>,
    default: Option<String>,
    logging: Option<String>,
    direction: Option<String>,
    #[serde(flatten)]
    rule: Rule,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Disabled,
    Enabled,
    Reloaded,
    Reset,
}

pub fn ufw(arguments: Ufw, call: &Call) -> Result<ModuleResult> {
    arguments.check()?;
    let mut session = Session::start(call.check_mode)?;
    let status = session.status()?;
    let rules = session.rules()?;

    let mut changed = false;
    if let Some(state) = arguments.state {
        changed |= set_state(&mut session, state, &status)?;
    }
    if let Some(policy) = &arguments.default {
        changed |= set_policy(&mut session, policy, arguments.direction.as_deref(), &status)?;
    }
    changed |= arguments.rule.apply(&mut session, arguments.direction.as_deref(), &rules)?;
    if let Some(level) = &arguments.logging {
        session.change(&["logging", level])?;
        changed |= !status.logs_at(level);
    }

    let mut result = ModuleResult::new();
    if !call.check_mode {
        let new_status = session.status()?;
        changed = changed || session.rules()? != rules || new_status != status;
        result = result.message(new_status.text());
    }
    Ok(result.changed(changed).with("commands", session.into_commands()))
}

impl Ufw {
    /// Before anything changes, so that a mistake can't leave a firewall enabled without its rule.
    fn check(&self) -> Result<()> {
        if self.default.is_some() && matches!(self.direction.as_deref(), Some("in" | "out")) {
            bail!(
                r#"For default, direction must be one of "outgoing", "incoming" and "routed", or direction must not be specified."#
            );
        }
        self.rule.check(self.direction.as_deref())
    }
}

/// Each of these says whether there is a change that comparing the status afterwards would not show.
fn set_state(session: &mut Session, state: State, status: &Status) -> Result<bool> {
    let (command, changes) = match state {
        State::Disabled => ("disable", session.is_dry() && status.is_active()),
        State::Enabled => ("enable", session.is_dry() && !status.is_active()),
        State::Reloaded => ("reload", true),
        State::Reset => ("reset", true),
    };
    session.change(&["-f", command])?;
    Ok(changes)
}

fn set_policy(session: &mut Session, policy: &str, direction: Option<&str>, status: &Status) -> Result<bool> {
    match status.policy(direction.unwrap_or("incoming")) {
        Some(current) if current == policy => Ok(false),
        Some("disabled") => {
            warn("The kernel forwards no packets, so the policy for routed ones is not set.");
            Ok(false)
        }
        _ => {
            session.change(&Vec::from_iter(["default", policy].into_iter().chain(direction)))?;
            Ok(session.is_dry())
        }
    }
}
