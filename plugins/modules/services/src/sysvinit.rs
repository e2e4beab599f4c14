//! `sysvinit`.

use drover_files::{Ran, Tool, program};
use drover_sdk::{Call, Context, Map, ModuleResult, Result, log, map};
use serde::Deserialize;

use crate::init_script::{self, DOWN_CODES, InitScript};
use crate::state::{self, State};

const DOWN_WORDS: [&str; 5] = ["stop", "is dead ", "dead but ", "could not access pid file", "inactive"];
const UP_WORDS: [&str; 3] = ["run", "start", "active"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    name: String,
    state: Option<State>,
    enabled: Option<bool>,
    arguments: String,
    daemonize: bool,
    pattern: String,
    runlevels: Vec<String>,
    sleep: Option<u64>,
}

pub fn sysvinit(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    state::require_a_goal(wanted.state, wanted.enabled)?;
    state::check_name(&wanted.name)?;
    if !wanted.script().exists() {
        return Err(state::not_found(&wanted.name, ""));
    }
    let new_boot = wanted.enabled.filter(|enabled| wanted.boot_differs(*enabled));
    let new_state = match wanted.state {
        Some(state) if !state.holds(wanted.is_running()?) => Some(state),
        _ => None,
    };

    let ran = new_boot.filter(|_| !call.check_mode).map(|enabled| wanted.set_boot(enabled)).transpose()?;
    let mut boot = report(new_boot.is_some(), ran.as_ref());
    if !wanted.runlevels.is_empty() && wanted.enabled.is_some() {
        boot.insert("runlevels", wanted.runlevels.clone());
    }
    let ran = new_state.filter(|_| !call.check_mode).map(|state| wanted.change(state)).transpose()?;
    let state = wanted.state.map_or("null", State::name);
    let status = map! { "enabled" => boot, state => report(new_state.is_some(), ran.as_ref()) };
    let changed = new_boot.is_some() || new_state.is_some();
    Ok(ModuleResult::new().changed(changed).with("name", &wanted.name).with("status", status))
}

fn report(changed: bool, ran: Option<&Ran>) -> Map {
    map! {
        "changed" => changed,
        "rc" => ran.map(|ran| ran.status),
        "stdout" => ran.map(|ran| &ran.stdout),
        "stderr" => ran.map(|ran| &ran.stderr),
    }
}

impl Wanted {
    fn script(&self) -> InitScript<'_> {
        InitScript(&self.name)
    }

    fn is_running(&self) -> Result<bool> {
        if !self.pattern.is_empty() {
            return init_script::has_process(&self.pattern);
        }
        let script = self.script();
        let tool = Tool::find("service").map(|service| service.with([&self.name]));
        let status = tool.map_or_else(|| Tool::require(&script.path()), Ok)?.with(["status"]).run()?;
        let summary = script.summary(&status);
        let says = |words: &[&str]| words.iter().any(|word| summary.contains(word));
        if says(&DOWN_WORDS) {
            return Ok(false);
        }
        if status.succeeded() || script.shows_firewall_rules(&status) || (says(&UP_WORDS) && !says(&["not "]))
        {
            return Ok(true);
        }
        if DOWN_CODES.contains(&status.status) {
            return Ok(false);
        }
        let has_process = init_script::has_process(&self.name)?;
        if !has_process {
            log::warning("Unable to determine if service is up, assuming it is down");
        }
        Ok(has_process)
    }

    fn boot_differs(&self, enabled: bool) -> bool {
        if self.runlevels.is_empty() {
            return self.script().is_enabled() != enabled;
        }
        self.runlevels.iter().any(|runlevel| self.script().is_enabled_in(runlevel) != enabled)
    }

    fn set_boot(&self, enabled: bool) -> Result<Ran> {
        self.runlevels.iter().try_for_each(|runlevel| state::check_name(runlevel))?;
        let ran = match Tool::find("update-rc.d") {
            Some(tool) => self.update_rc(&tool.with([&self.name]), enabled)?,
            None => self.chkconfig(enabled)?,
        };
        // Ansible goes on, and roles that run in containers count on that.
        if !ran.succeeded() {
            log::warning(&format!(
                "Whether {} starts at boot was not changed: {}",
                self.name,
                ran.stderr.trim()
            ));
        }
        Ok(ran)
    }

    fn update_rc(&self, tool: &Tool, enabled: bool) -> Result<Ran> {
        if enabled && self.runlevels.is_empty() {
            let ran = tool.with(["defaults"]).run()?;
            // `defaults` leaves the links of a disabled service as they are.
            if self.script().is_enabled() {
                return Ok(ran);
            }
        }
        tool.with([if enabled { "enable" } else { "disable" }]).with(&self.runlevels).run()
    }

    fn chkconfig(&self, enabled: bool) -> Result<Ran> {
        let mut tool =
            Tool::find("chkconfig").context("`enabled` needs update-rc.d or chkconfig on the target")?;
        if !self.runlevels.is_empty() {
            tool = tool.with(["--level", &self.runlevels.concat()]);
        }
        tool.with([self.name.as_str(), if enabled { "on" } else { "off" }]).run()
    }

    fn change(&self, state: State) -> Result<Ran> {
        let run = |verb: &str| {
            let words = [vec![self.script().path(), verb.to_owned()], program::split(&self.arguments)?];
            let ran = init_script::launch(words.concat(), self.daemonize)?;
            if ran.succeeded() {
                return Ok(ran);
            }
            Err(ran.failure(format!("Failed to {} service: {}", state.verb(), self.name)))
        };
        if state != State::Restarted {
            return run(state.verb());
        }
        run("stop")?;
        init_script::pause(self.sleep.unwrap_or(1));
        run("start")
    }
}
