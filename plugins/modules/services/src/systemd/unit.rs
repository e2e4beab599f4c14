//! One unit, as `systemctl` shows and changes it.

use drover_files::{Ran, Tool};
use drover_sdk::{Error, Map, Result, Value, bail, error, log};

use super::Scope;
use crate::init_script::InitScript;
use crate::state::{self, State};

/// What `is-enabled` says of a unit that has a file.
const FILE_STATES: [&str; 12] = [
    "alias",
    "disabled",
    "enabled",
    "enabled-runtime",
    "generated",
    "indirect",
    "linked",
    "linked-runtime",
    "masked",
    "masked-runtime",
    "static",
    "transient",
];

/// `is-enabled` succeeds for these, though the unit itself won't start at the next boot.
const NOT_AT_BOOT: [&str; 3] = ["alias", "enabled-runtime", "indirect"];

pub struct Unit<'a> {
    systemctl: &'a Tool,
    name: &'a str,
    check_mode: bool,
    exists: bool,
    /// As they were before any change. There are none if systemd isn't running.
    pub properties: Map,
}

impl<'a> Unit<'a> {
    pub fn observe(systemctl: &'a Tool, name: &'a str, check_mode: bool) -> Result<Self> {
        let mut unit = Self { systemctl, name, check_mode, exists: false, properties: Map::new() };
        let is_known = unit.load()?;
        let has_script = InitScript(name).exists();
        if has_script && !is_known {
            log::warning(&format!(
                "The service ({name}) is actually an init script but the system is managed by systemd"
            ));
        }
        unit.exists = is_known || has_script;
        Ok(unit)
    }

    /// Says whether systemd knows the unit.
    fn load(&mut self) -> Result<bool> {
        let shown = self.run("show")?;
        // Some versions of systemctl stop at a property that is newer than they are.
        let is_partial = shown.stderr.contains("Failed to parse bus message");
        let is_answered = shown.succeeded() && shown.stdout.contains('=');
        if !is_partial && !is_answered {
            return self.has_file();
        }
        self.properties = parse_properties(&shown.stdout);
        if is_partial {
            let activity = self.run("is-active")?.stdout;
            self.properties.insert("ActiveState", activity.trim());
        }
        match (self.property("LoadState"), self.property("LoadError")) {
            (None, _) if is_partial => self.has_file(),
            (None | Some("not-found"), _) => Ok(false),
            (Some("masked"), _) | (_, None) => Ok(true),
            (_, Some(cause)) => Err(error!("Error loading unit file '{}': {cause}", self.name)),
        }
    }

    fn has_file(&self) -> Result<bool> {
        if FILE_STATES.contains(&self.run("is-enabled")?.stdout.trim())
            || self.run("list-unit-files")?.succeeded()
        {
            return Ok(true);
        }
        // The unit may only seem missing because the manager can't be reached.
        let ran = self.systemctl.run()?;
        if ran.succeeded() {
            Ok(false)
        } else {
            Err(ran.failure(ran.stderr.trim_end()).with("cmd", ran.words.clone()))
        }
    }

    pub fn ensure_masked(&self, masked: bool) -> Result<bool> {
        if (self.run("is-enabled")?.stdout.trim() == "masked") == masked {
            return Ok(false);
        }
        let verb = if masked { "mask" } else { "unmask" };
        if let Some(failed) = self.apply(verb)? {
            self.require()?;
            bail!("Failed to {verb} the service ({}): {}", self.name, failed.stderr.trim());
        }
        Ok(true)
    }

    pub fn ensure_enabled(&self, enabled: bool, scope: Scope) -> Result<bool> {
        self.require()?;
        if self.is_enabled(scope)? == enabled {
            return Ok(false);
        }
        let verb = if enabled { "enable" } else { "disable" };
        if let Some(failed) = self.apply(verb)? {
            bail!("Unable to {verb} service {}: {}{}", self.name, failed.stdout, failed.stderr);
        }
        Ok(true)
    }

    fn is_enabled(&self, scope: Scope) -> Result<bool> {
        let ran = self.systemctl.with(["is-enabled", self.name, "-l"]).run()?;
        if ran.succeeded() {
            return Ok(!NOT_AT_BOOT.contains(&ran.stdout.lines().next().unwrap_or_default().trim()));
        }
        let script = InitScript(self.name);
        let may_be_script =
            ran.status == 1 && scope == Scope::System && !ran.stdout.trim().ends_with("disabled");
        Ok(may_be_script && script.exists() && script.is_enabled())
    }

    pub fn ensure_state(&self, state: State) -> Result<bool> {
        self.require()?;
        let Some(activity) = self.property("ActiveState") else {
            if !super::is_offline() {
                let error = Error::new("Service is in unknown state").with("status", self.properties.clone());
                return Err(error.hint("systemd doesn't seem to be running on the target"));
            }
            log::warning(&format!(
                "The target is a chroot or systemd is offline, so {} was not {}.",
                self.name,
                state.name()
            ));
            return Ok(false);
        };
        let is_running = matches!(activity, "active" | "activating" | "reloading" | "refreshing");
        let verb = match state {
            State::Stopped if activity == "deactivating" => state.verb(),
            _ if state.holds(is_running) => return Ok(false),
            _ if is_running => state.verb(),
            _ => "start",
        };
        if let Some(failed) = self.apply(verb)? {
            bail!("Unable to {verb} service {}: {}", self.name, failed.stderr);
        }
        Ok(true)
    }

    fn require(&self) -> Result<()> {
        if self.exists { Ok(()) } else { Err(state::not_found(self.name, "host")) }
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).and_then(Value::as_str)
    }

    fn run(&self, verb: &str) -> Result<Ran> {
        self.systemctl.with([verb, self.name]).run()
    }

    /// Makes a change, except in check mode, and gives the command if it failed.
    fn apply(&self, verb: &str) -> Result<Option<Ran>> {
        if self.check_mode {
            return Ok(None);
        }
        Ok(Some(self.run(verb)?).filter(|ran| !ran.succeeded()))
    }
}

/// A command in braces may span lines. Other values don't, whatever they start with.
fn parse_properties(text: &str) -> Map {
    let mut properties = Map::new();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let Some((name, value)) = line.split_once('=') else { continue };
        let mut value = value.to_owned();
        if name.starts_with("Exec") && value.trim_start().starts_with('{') {
            while !value.trim_end().ends_with('}')
                && let Some(more) = lines.next()
            {
                value = format!("{value}\n{more}");
            }
        }
        properties.insert(name, value.trim());
    }
    properties
}
