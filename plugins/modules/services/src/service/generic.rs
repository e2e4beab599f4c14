//! Services under OpenRC, and init scripts where no manager with a module of its own is running.

use drover_files::{Ran, Tool, program};
use drover_sdk::{Call, Context, Error, ModuleResult, Result};
use serde::Deserialize;

use super::boot::Boot;
use crate::init_script::{self, DOWN_CODES, InitScript};
use crate::manager;
use crate::state::{self, State};

const DEAD: [&str; 4] = [
    "could not access pid file",
    "is dead and pid file exists",
    "dead but subsys locked",
    "dead but pid file exists",
];

#[derive(Deserialize)]
pub struct Wanted {
    name: String,
    state: Option<State>,
    enabled: Option<bool>,
    #[serde(default)]
    arguments: String,
    pattern: Option<String>,
    runlevel: Option<String>,
    sleep: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Running,
    Stopped,
    /// OpenRC won't start it until it is told to forget that it did.
    Crashed,
}

struct Service<'a> {
    wanted: &'a Wanted,
    script: InitScript<'a>,
    is_openrc: bool,
    /// The words before the verb.
    command: Vec<String>,
}

pub fn manage(wanted: &Wanted, call: &Call) -> Result<ModuleResult> {
    state::require_a_goal(wanted.state, wanted.enabled)?;
    let service = Service::find(wanted)?;
    let mut result = ModuleResult::new().with("name", &wanted.name);
    if let Some(enabled) = wanted.enabled {
        let boot = Boot::find(service.script, service.is_openrc, wanted.runlevel.as_deref())?;
        let differs = boot.differs(enabled)?;
        if differs && !call.check_mode {
            boot.set(enabled)?;
        } else if differs && boot.ends_check_early() {
            return Ok(ModuleResult::new().changed(true));
        }
        result = result.changed(differs).with("enabled", enabled);
    }
    let Some(state) = wanted.state else { return Ok(result) };
    let status = service.status()?;
    if !state.holds(status == Status::Running) {
        if call.check_mode {
            return Ok(ModuleResult::new().changed(true).message("service state changed"));
        }
        service.change(state, status)?;
        result = result.changed(true);
    }
    Ok(result.with("state", state.outcome().name()))
}

impl<'a> Service<'a> {
    fn find(wanted: &'a Wanted) -> Result<Self> {
        let (name, script) = (&wanted.name, InitScript(&wanted.name));
        state::check_name(name)?;
        if manager::has_upstart() && manager::exists(&format!("/etc/init/{name}.conf")) {
            return Err(manager::unsupported("upstart"));
        }
        let openrc = program::find("rc-service");
        let is_openrc = openrc.is_some();
        if !is_openrc && !script.exists() {
            return Err(state::not_found(name, "host"));
        }
        let command = match openrc.or_else(|| program::find("service")) {
            Some(program) => vec![program, name.clone()],
            None => vec![script.path()],
        };
        Ok(Self { wanted, script, is_openrc, command })
    }

    fn status(&self) -> Result<Status> {
        let is_running = if let Some(pattern) = self.wanted.pattern.as_deref().filter(|text| !text.is_empty())
        {
            init_script::has_process(pattern)?
        } else if self.is_openrc {
            let ran = Tool::require("rc-service")?.with([&self.wanted.name, "status"]).run()?;
            if ran.stderr.contains("crashed") {
                return Ok(Status::Crashed);
            }
            ran.stdout.contains("started")
        } else {
            let is_running = self.says_running(&self.run("status")?);
            is_running.context("failed determining service state, possible typo of service name?")?
        };
        Ok(if is_running { Status::Running } else { Status::Stopped })
    }

    /// Many scripts succeed whatever the state, so their words count for more than a 0.
    fn says_running(&self, status: &Ran) -> Option<bool> {
        let summary = self.script.summary(status);
        let is_denied = summary.contains("not ");
        if DOWN_CODES.contains(&status.status) || summary.contains("stop") {
            Some(false)
        } else if summary.contains("run") {
            Some(!is_denied)
        } else if summary.contains("start") && !is_denied {
            Some(true)
        } else if DEAD.iter().any(|words| summary.contains(words)) {
            Some(false)
        } else {
            (status.succeeded() || self.script.shows_firewall_rules(status)).then_some(true)
        }
    }

    fn change(&self, state: State, status: Status) -> Result<()> {
        let state =
            if state == State::Reloaded && status != Status::Running { State::Started } else { state };
        if state == State::Started && status == Status::Crashed {
            self.run("zap")?;
        }
        if state != State::Restarted || self.is_openrc {
            return require_success(&[self.run(state.verb())?]);
        }
        // Not every script has `restart`, and one may fail to stop what isn't running.
        let stop = self.run("stop")?;
        init_script::pause(self.wanted.sleep.unwrap_or(0));
        require_success(&[stop, self.run("start")?])
    }

    fn run(&self, verb: &str) -> Result<Ran> {
        let words = [self.command.clone(), vec![verb.to_owned()], program::split(&self.wanted.arguments)?];
        init_script::launch(words.concat(), true)
    }
}

/// The last command decides, and all of them explain.
fn require_success(commands: &[Ran]) -> Result<()> {
    if commands.last().is_none_or(Ran::succeeded) {
        return Ok(());
    }
    let stderr = String::from_iter(commands.iter().map(|ran| ran.stderr.as_str()));
    let stdout = String::from_iter(commands.iter().map(|ran| ran.stdout.as_str()));
    let reason = [stderr, stdout].into_iter().find(|text| !text.is_empty());
    Err(Error::new(reason.unwrap_or_else(|| "the service's script failed, and printed nothing".to_owned())))
}
