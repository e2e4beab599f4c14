//! `systemd_service`.

mod unit;

use drover_files::Tool;
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Map, ModuleResult, Result, bail, env, error, log, system};
use serde::Deserialize;

use self::unit::Unit;
use crate::state::State;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scope {
    #[default]
    System,
    User,
    Global,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    name: Option<String>,
    state: Option<State>,
    enabled: Option<bool>,
    masked: Option<bool>,
    daemon_reload: bool,
    daemon_reexec: bool,
    force: bool,
    no_block: bool,
    scope: Scope,
}

pub fn systemd_service(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    wanted.check()?;
    let systemctl = wanted.systemctl()?;
    for (is_wanted, verb) in
        [(wanted.daemon_reload, "daemon-reload"), (wanted.daemon_reexec, "daemon-reexec")]
    {
        if is_wanted && !call.check_mode {
            tell_manager(&systemctl, verb)?;
        }
    }
    let mut result = ModuleResult::new().with("name", wanted.name.as_deref());
    let Some(name) = wanted.name.as_deref().filter(|name| !name.is_empty()) else {
        return Ok(result.with("status", Map::new()));
    };

    let unit = Unit::observe(&systemctl, name, call.check_mode)?;
    let mut changed = false;
    if let Some(masked) = wanted.masked {
        changed |= unit.ensure_masked(masked)?;
    }
    if let Some(enabled) = wanted.enabled {
        changed |= unit.ensure_enabled(enabled, wanted.scope)?;
        result.insert("enabled", enabled);
    }
    if let Some(state) = wanted.state {
        changed |= unit.ensure_state(state)?;
        result.insert("state", state.outcome().name());
    }
    Ok(result.changed(changed).with("status", unit.properties))
}

impl Wanted {
    /// These rules aren't in the manifest, since they hold for `service` only where it finds systemd.
    fn check(&self) -> Result<()> {
        let Some(name) = &self.name else {
            let needs = [
                ("state", self.state.is_some()),
                ("enabled", self.enabled.is_some()),
                ("masked", self.masked.is_some()),
            ];
            return match needs.iter().find(|(_, is_given)| *is_given) {
                Some((parameter, _)) => Err(error!("missing parameter(s) required by '{parameter}': name")),
                None => Ok(()),
            };
        };
        if let Some(wildcard) = ['*', '?', '['].into_iter().find(|wildcard| name.contains(*wildcard)) {
            bail!(
                "This module does not currently support using glob patterns, found '{wildcard}' in service name: {name}"
            );
        }
        if name.is_empty() {
            log::warning("The unit's name is empty, so no unit was changed.");
        }
        crate::state::check_name(name)
    }

    fn systemctl(&self) -> Result<Tool> {
        let flags = [
            (self.scope == Scope::User, "--user"),
            (self.scope == Scope::Global, "--global"),
            (self.no_block, "--no-block"),
            (self.force, "--force"),
        ];
        let flags = flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag));
        // `become` leaves this unset, and a user's manager is found by it.
        let runtime = env::get("XDG_RUNTIME_DIR")
            .unwrap_or_else(|| format!("/run/user/{}", system::identity().effective_uid));
        Ok(Tool::require("systemctl")?
            .with(flags)
            .configure(|command| command.env("XDG_RUNTIME_DIR", runtime)))
    }
}

fn tell_manager(systemctl: &Tool, verb: &str) -> Result<()> {
    let ran = systemctl.with([verb]).run()?;
    if ran.succeeded() {
        return Ok(());
    }
    if !is_offline() {
        bail!("failure {} during {verb}: {}", ran.status, ran.stderr);
    }
    log::warning(&format!("{verb} failed, but the target is a chroot or systemd is offline: {}", ran.stderr));
    Ok(())
}

/// Whether the target is an image being built, in which nothing is expected to run.
fn is_offline() -> bool {
    let identity = |path| fs::stat(path, Links::Follow).map(|found| (found.device, found.inode));
    let is_chroot = match (identity("/"), identity("/proc/1/root/.")) {
        (Ok(own), Ok(first)) => own != first,
        _ => identity("/proc/self").is_err(),
    };
    is_chroot
        || env::get("debian_chroot").is_some_and(|name| !name.is_empty())
        || env::get("SYSTEMD_OFFLINE").as_deref() == Some("1")
}
