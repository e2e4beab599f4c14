//! Inventories that a program prints.

use std::path::Path;
use std::process::{Command, Stdio};

use drover_value::{Author, Diagnostic, Map, Origin, Result, Value};

use crate::Surroundings;
use crate::entry::Entries;

const SECTIONS: [&str; 3] = ["hosts", "vars", "children"];

pub fn read(path: &Path, entries: &mut Entries<'_>, around: &Surroundings) -> Result<()> {
    let mut groups = run(path, &["--list"], around)?;
    let meta = mapping(&groups.remove("_meta").unwrap_or(Map::new().into()), "_meta")?;
    if let Some(profile) = meta.get("profile").filter(|profile| profile.as_str() != Some("inventory_legacy"))
    {
        return Err(
            Diagnostic::new(format!("Unknown profile name {profile:?}")).hint("leave _meta.profile out")
        );
    }
    let known = meta.get("hostvars").map(|all| mapping(all, "_meta.hostvars")).transpose()?;
    let mut hosts = indexmap::IndexSet::new();
    for (name, definition) in &groups {
        hosts.extend(group(&name.to_string(), definition, entries)?);
    }
    for host in hosts {
        let name = entries.inventory.hosts[host].name.clone();
        let variables = match &known {
            Some(known) => {
                known.get(&name).map(|own| mapping(own, &format!("_meta.hostvars.{name}"))).transpose()?
            }
            None => Some(run(path, &["--host", &name], around)?),
        };
        entries.host_variables(host, &variables.unwrap_or_default())?;
    }
    Ok(())
}

/// Gives the group's hosts.
fn group(name: &str, definition: &Value, entries: &mut Entries<'_>) -> Result<Vec<usize>> {
    let sections = match definition {
        Value::Map(sections) if SECTIONS.iter().any(|section| sections.contains(section)) => sections.clone(),
        Value::Map(variables) => {
            let warning = format!("Treating malformed group '{name}' as the sole host of that group.");
            (entries.warn)(Diagnostic::new(warning).hint("give a group `hosts`, `vars` or `children`"));
            Map::new().with("hosts", Value::from_iter([name])).with("vars", variables.clone())
        }
        hosts => Map::new().with("hosts", hosts.clone()),
    };
    let names = |section: &str| match sections.get(section) {
        None => Ok(Vec::new()),
        Some(Value::List(items)) => Ok(Vec::from_iter(items.iter().map(Value::to_string))),
        Some(other) => Err(wrong_type(other, &format!("{name}.{section}"), "list")),
    };
    let group = entries.group(name, None)?;
    let hosts =
        names("hosts")?.iter().map(|host| entries.host(host, None, group, None)).collect::<Result<_>>()?;
    if let Some(variables) = sections.get("vars") {
        entries.group_variables(group, &mapping(variables, &format!("{name}.vars"))?)?;
    }
    for child in names("children")? {
        let child = entries.group(&child, None)?;
        entries.inventory.add_child(group, child)?;
    }
    Ok(hosts)
}

fn run(path: &Path, arguments: &[&str], around: &Surroundings) -> Result<Map> {
    let stderr = if around.settings.script_stderr { Stdio::inherit() } else { Stdio::piped() };
    let output = Command::new(path).args(arguments).stdin(Stdio::inherit()).stderr(stderr).output();
    let output = output.map_err(|error| {
        Diagnostic::new(format!("Failed to execute inventory script command: {error}"))
            .hint("check its first line")
    })?;
    if !output.status.success() {
        let code = output.status.code().map_or(output.status.to_string(), |code| code.to_string());
        let cause = format!(
            "Inventory script returned non-zero exit code {code}. {}",
            String::from_utf8_lossy(&output.stderr)
        );
        return Err(Diagnostic::new(cause.trim_end()));
    }
    let refuse = |fault: &str| {
        Diagnostic::new(format!("Inventory script result for `{}` {fault}", arguments.join(" ")))
    };
    let text = String::from_utf8(output.stdout).map_err(|_| refuse("is not UTF-8"))?;
    if text.trim().is_empty() && arguments[0] == "--host" {
        return Ok(Map::new());
    }
    let source = Origin::new(format!("<output of {}>", path.display()), text, Author::Operator);
    match around.loader.parse_json(&source) {
        Some(Value::Map(document)) => Ok(document),
        Some(other) => Err(refuse(&format!("is '{}' instead of 'dict'", other.type_name()))),
        None => Err(refuse("could not be parsed as JSON").hint("it must print nothing else on stdout")),
    }
}

fn mapping(value: &Value, place: &str) -> Result<Map> {
    value.as_map().cloned().ok_or_else(|| wrong_type(value, place, "dict"))
}

fn wrong_type(value: &Value, place: &str, expected: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "Value contains '{place}' which is '{}' instead of '{expected}'.",
        value.type_name()
    ))
}
