//! `modprobe`.

mod persistence;

use drover_files::{Tool, path, program};
use drover_sdk::{Call, ModuleResult, Result, error, fs, log, system};
use serde::Deserialize;

use crate::State;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Persistence {
    Absent,
    Disabled,
    Present,
}

#[derive(Deserialize)]
pub struct Wanted {
    name: String,
    params: String,
    state: State,
    persistent: Persistence,
}

pub fn modprobe(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    let state = if wanted.state == State::Present { "present" } else { "absent" };
    match wanted.ensure(call.check_mode) {
        Ok(changed) => {
            let result = ModuleResult::new().changed(changed).with("state", state);
            Ok(result.with("name", wanted.name).with("params", wanted.params))
        }
        Err(error) => Err(error.with("state", state).with("name", wanted.name).with("params", wanted.params)),
    }
}

impl Wanted {
    fn ensure(&self, check_mode: bool) -> Result<bool> {
        let name = self.name.as_str();
        if name.is_empty() || name.starts_with('-') || name.contains(['/', '\n']) {
            return Err(error!("{name:?} is not the name of a kernel module"));
        }
        let modprobe = Tool::require("modprobe")?;
        let changed = match (self.state, self.is_loaded()?) {
            (State::Present, false) => self.load(&modprobe, check_mode)?,
            (State::Absent, true) => {
                run(&modprobe.with(check_mode.then_some("-n")).with(["-r", name]))?;
                true
            }
            _ => false,
        };
        let edits = match self.persistent {
            Persistence::Absent => persistence::disable(name)?,
            Persistence::Disabled => Vec::new(),
            Persistence::Present => persistence::enable(name, &self.params)?,
        };
        if !check_mode {
            edits.iter().try_for_each(persistence::Edit::apply)?;
        }
        Ok(changed || !edits.is_empty())
    }

    fn is_loaded(&self) -> Result<bool> {
        let read = |path: &str| fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let listed = format!("{} ", self.name.replace('-', "_"));
        if read("/proc/modules")?.lines().any(|line| line.starts_with(&listed)) {
            return Ok(true);
        }
        let built_in = read(&format!("/lib/modules/{}/modules.builtin", system::kernel().release))?;
        Ok(built_in.lines().any(|file| path::file_name(file).strip_suffix(".ko") == Some(&self.name)))
    }

    fn load(&self, modprobe: &Tool, check_mode: bool) -> Result<bool> {
        let parameters = program::split(&self.params)?;
        if let Some(option) = parameters.iter().find(|word| word.starts_with('-')) {
            return Err(error!("'{option}' is not a module's parameter").hint("write each as NAME=VALUE"));
        }
        run(&modprobe.with(check_mode.then_some("-n")).with([&self.name]).with(parameters))?;
        if check_mode || self.is_loaded()? {
            return Ok(true);
        }
        // The name may be an alias, or be configured to load nothing.
        let again = modprobe.with(["-n", "--first-time", &self.name]).run()?;
        if !again.succeeded() {
            log::warning(&again.stderr);
        }
        Ok(false)
    }
}

fn run(modprobe: &Tool) -> Result<()> {
    let ran = modprobe.run()?;
    if ran.succeeded() { Ok(()) } else { Err(ran.failure(&ran.stderr)) }
}
