//! `service_facts`.

use std::collections::BTreeMap;

use drover_files::Tool;
use drover_sdk::{Call, Map, ModuleResult, Result, Value, log, map};

use crate::manager;

/// These are a unit's `status`, whatever its file says.
const FAULTS: [&str; 3] = ["not-found", "masked", "failed"];

type Services = BTreeMap<String, Map>;

pub fn service_facts(_: Map, _: &Call) -> Result<ModuleResult> {
    let mut services = Services::new();
    match (Tool::find("chkconfig"), Tool::find("rc-status"), Tool::find("service")) {
        (Some(chkconfig), _, Some(service)) => add_chkconfig_scripts(&mut services, &chkconfig, &service)?,
        (_, Some(rc_status), _) => add_openrc_scripts(&mut services, &rc_status)?,
        (_, _, Some(service)) => add_scripts(&mut services, &service)?,
        _ => {}
    }
    if manager::is_systemd_running() {
        let systemctl = Tool::require("systemctl")?;
        add_loaded_units(&mut services, &systemctl)?;
        add_unit_files(&mut services, &systemctl)?;
    }
    if services.is_empty() {
        return Ok(ModuleResult::new().skipped(
            "Failed to find any services. This can be due to privileges or some other configuration issue.",
        ));
    }
    Ok(ModuleResult::new().facts(map! { "services" => Map::from_iter(services) }))
}

fn add<'a>(services: &'a mut Services, name: &str, state: &str, source: &str) -> &'a mut Map {
    let service = services.entry(name.to_owned()).or_default();
    *service = map! { "name" => name, "state" => state, "source" => source };
    service
}

fn state_name(is_running: bool) -> &'static str {
    if is_running { "running" } else { "stopped" }
}

/// The words of each line. A tool that fails may still have listed some services.
fn rows(tool: &Tool) -> Result<Vec<Vec<String>>> {
    let ran = tool.run()?;
    if !ran.succeeded() {
        log::warning(&format!(
            "Some services may be missing, as `{}` failed: {}",
            ran.words.join(" "),
            ran.stderr
        ));
    }
    Ok(ran.stdout.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect())
}

fn add_scripts(services: &mut Services, service: &Tool) -> Result<()> {
    for row in rows(&service.with(["--status-all"]))? {
        if let [bracket, sign, _, name] = row.as_slice()
            && bracket == "["
            && sign != "?"
        {
            add(services, name, state_name(sign == "+"), "sysv");
        }
    }
    Ok(())
}

fn add_chkconfig_scripts(services: &mut Services, chkconfig: &Tool, service: &Tool) -> Result<()> {
    for row in rows(&chkconfig.with(["--list"]))? {
        if let [name, _, _, _, runlevel, ..] = row.as_slice()
            && let Some(switch) = runlevel.strip_prefix("3:")
        {
            let is_running = service.with([name, "status"]).run()?.succeeded();
            let status = if switch == "on" { "enabled" } else { "disabled" };
            add(services, name, state_name(is_running), "sysv").insert("status", status);
        }
    }
    Ok(())
}

fn add_openrc_scripts(services: &mut Services, rc_status: &Tool) -> Result<()> {
    let enabled = rows(&Tool::require("rc-update")?.with(["show", "-v"]))?;
    for line in rc_status.with(["-a", "-s", "-m"]).run()?.stdout.lines().filter(|line| line.starts_with(' '))
    {
        let Some((name, rest)) = line.split_once('[') else { continue };
        let (name, state) = (name.trim(), rest.split([' ', ']']).find(|word| !word.is_empty()));
        let row = enabled.iter().find(|row| row.first().is_some_and(|first| first == name));
        let runlevels = row.and_then(|row| row.get(2..)).filter(|runlevels| !runlevels.is_empty());
        add(services, name, state.unwrap_or("unknown"), "openrc")
            .insert("runlevels", runlevels.map(<[_]>::to_vec));
    }
    Ok(())
}

fn add_loaded_units(services: &mut Services, systemctl: &Tool) -> Result<()> {
    for row in rows(&systemctl.with(["list-units", "--no-pager", "--type", "service", "--all", "--plain"]))? {
        if let [name, load, activity, detail, ..] = row.as_slice()
            && name.ends_with(".service")
        {
            let status = if FAULTS.contains(&load.as_str()) { load } else { activity };
            add(services, name, state_name(detail == "running"), "systemd").insert("status", status);
        }
    }
    Ok(())
}

fn add_unit_files(services: &mut Services, systemctl: &Tool) -> Result<()> {
    let mut unloaded = Vec::new();
    for row in rows(&systemctl.with(["list-unit-files", "--no-pager", "--type", "service", "--all"]))? {
        let [name, status, ..] = row.as_slice() else { continue };
        if let Some(service) = services.get_mut(name) {
            if !service.get("status").and_then(Value::as_str).is_some_and(|status| FAULTS.contains(&status)) {
                service.insert("status", status);
            }
        } else if name.ends_with(".service") {
            add(services, name, "unknown", "systemd").insert("status", status);
            // A template has no state.
            unloaded.extend((!name.ends_with("@.service")).then(|| name.clone()));
        }
    }
    for (name, activity) in unloaded.iter().zip(activities(systemctl, &unloaded)?) {
        services.entry(name.clone()).or_default().insert("state", activity);
    }
    Ok(())
}

/// Asks about all at once, and one by one only if some unit spoils that.
fn activities(systemctl: &Tool, names: &[String]) -> Result<Vec<String>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let shown = systemctl.with(["show"]).with(names).with(["--property=ActiveState"]).run()?.stdout;
    let found =
        Vec::from_iter(shown.lines().filter_map(|line| line.strip_prefix("ActiveState=")).map(str::to_owned));
    match names.len() {
        count if count == found.len() => Ok(found),
        1 => Ok(vec!["unknown".to_owned()]),
        _ => {
            Ok(names.chunks(1).map(|name| activities(systemctl, name)).collect::<Result<Vec<_>>>()?.concat())
        }
    }
}
