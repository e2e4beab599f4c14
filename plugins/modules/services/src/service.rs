//! `service`, which hands its arguments to the module of the target's service manager.

mod boot;
mod generic;

use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, error, from_value, log};

use crate::manager::{self, Manager};
use crate::{systemd, sysvinit};

const COMMON: [&str; 3] = ["name", "state", "enabled"];
const SYSTEMD: [&str; 6] = ["daemon_reexec", "daemon_reload", "force", "masked", "no_block", "scope"];
const SYSVINIT: [&str; 5] = ["arguments", "daemonize", "pattern", "runlevels", "sleep"];
const GENERIC: [&str; 4] = ["arguments", "pattern", "runlevel", "sleep"];

pub fn service(mut arguments: Map, call: &Call) -> Result<ModuleResult> {
    let stated = arguments.remove("use");
    match Manager::named(stated.as_ref().and_then(Value::as_str).unwrap_or("auto"))? {
        Manager::Systemd => through_systemd(arguments, call),
        Manager::Sysvinit => {
            check(&arguments, "sysvinit", &SYSVINIT)?;
            sysvinit::sysvinit(from_value(arguments.into())?, call)
        }
        Manager::Other => {
            check(&arguments, "service", &GENERIC)?;
            if manager::is_systemd_running() {
                return through_systemd(arguments, call);
            }
            generic::manage(&from_value(arguments.into())?, call)
        }
    }
}

fn through_systemd(mut arguments: Map, call: &Call) -> Result<ModuleResult> {
    for name in GENERIC {
        if arguments.remove(name).is_some() {
            log::warning(&format!("Ignoring \"{name}\" as it is not used in \"systemd\""));
        }
    }
    refuse_others(&arguments, "systemd", &SYSTEMD)?;
    systemd::systemd_service(from_value(arguments.into())?, call)
}

fn check(arguments: &Map, module: &str, own: &[&str]) -> Result<()> {
    if !arguments.contains("name") {
        bail!("missing required arguments: name");
    }
    refuse_others(arguments, module, own)
}

fn refuse_others(arguments: &Map, module: &str, own: &[&str]) -> Result<()> {
    let supported = [COMMON.as_slice(), own].concat();
    let given = arguments.keys().filter_map(Value::as_str);
    let others = Vec::from_iter(given.filter(|name| !supported.contains(name)));
    if others.is_empty() {
        return Ok(());
    }
    let (others, supported) = (others.join(", "), supported.join(", "));
    Err(error!(
        "Unsupported parameters for (ansible.legacy.{module}) module: {others}. Supported parameters include: {supported}."
    )
    .hint("they are for another service manager than this target's"))
}
