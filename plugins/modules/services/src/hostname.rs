//! `hostname`.

mod strategy;

use drover_files::Tool;
use drover_sdk::{Call, ModuleResult, Result, error, map, system};
use serde::Deserialize;

use self::strategy::Strategy;

#[derive(Deserialize)]
pub struct Wanted {
    name: String,
    #[serde(rename = "use")]
    strategy: Option<String>,
}

pub fn hostname(wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    let name = wanted.name.as_str();
    if name.starts_with('-') || name.contains(['\n', '"', '`', '$']) {
        return Err(error!("{name:?} is not a host name").hint("use letters, digits, dots and hyphens"));
    }
    let strategy = wanted.strategy.as_deref().map_or_else(Strategy::detect, Strategy::named)?;
    let permanent = Some(strategy.permanent_name()?).filter(|old| old != name);
    let running = strategy.running_name()?.filter(|old| old != name);
    if !call.check_mode {
        if permanent.is_some() {
            strategy.set_permanent_name(name)?;
        }
        if running.is_some() {
            strategy.set_running_name(name)?;
        }
    }

    let node = system::kernel().node_name;
    let full_name = fully_qualified(&node).unwrap_or(node);
    let result = ModuleResult::new().with("name", name).facts(map! {
        "ansible_hostname" => name.split('.').next(),
        "ansible_nodename" => name,
        "ansible_domain" => full_name.split_once('.').unwrap_or_default().1,
        "ansible_fqdn" => &full_name,
    });
    Ok(match running.or(permanent) {
        Some(old) => result.changed(true).diff(format!("hostname = {old}\n"), format!("hostname = {name}\n")),
        None => result,
    })
}

/// Of the names that the host's address has, the first with a dot in it.
fn fully_qualified(host: &str) -> Option<String> {
    let getent = Tool::find("getent")?;
    let addresses = getent.with(["ahosts", host]).read().ok()?;
    let entry = getent.with(["hosts", addresses.split_whitespace().next()?]).read().ok()?;
    let mut names = entry.lines().next()?.split_whitespace().skip(1);
    names.clone().find(|name| name.contains('.')).or(names.next()).map(str::to_owned)
}
