mod managers;

use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, map};
use serde::Deserialize;

use self::managers::Manager;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Strategy {
    All,
    First,
}

#[derive(Deserialize)]
pub struct PackageFacts {
    manager: Vec<String>,
    strategy: Strategy,
}

pub fn package_facts(wanted: PackageFacts, _: &Call) -> Result<ModuleResult> {
    let managers = managers(&wanted.manager)?;
    let (mut packages, mut result) = (Map::new(), ModuleResult::new());
    for manager in &managers {
        let Some(tool) = manager.tool() else { continue };
        match manager.list(&tool) {
            Ok(listed) => listed
                .into_iter()
                .for_each(|package| add(&mut packages, package.with("source", manager.name()))),
            Err(error) => {
                result =
                    result.warning(format!("Failed to retrieve packages with {}: {error}", manager.name()))
            }
        }
        if wanted.strategy == Strategy::First && !packages.is_empty() {
            break;
        }
    }
    if packages.is_empty() {
        let names = Value::from(Vec::from_iter(managers.iter().map(|manager| manager.name())));
        return Ok(result.failed(format!(
            "Could not detect a supported package manager from the following list: {names}, \
             or the required Python library is not installed. Check warnings for details."
        )));
    }
    Ok(result.facts(map! { "packages" => packages }))
}

/// Each once: those that are named, and then for `auto` the rest.
fn managers(names: &[String]) -> Result<Vec<Manager>> {
    let names = Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
    let unknown = Vec::from_iter(
        names.iter().filter(|name| *name != "auto" && Manager::named(name).is_none()).cloned(),
    );
    if !unknown.is_empty() {
        bail!("Unsupported package managers requested: {}", unknown.join(", "));
    }
    let rest = Manager::ALL.into_iter().filter(|_| names.iter().any(|name| name == "auto"));
    let mut managers = Vec::new();
    for manager in names.iter().filter_map(|name| Manager::named(name)).chain(rest) {
        if !managers.contains(&manager) {
            managers.push(manager);
        }
    }
    Ok(managers)
}

fn add(packages: &mut Map, package: Map) {
    let name = package.get("name").map(ToString::to_string).unwrap_or_default();
    match packages.get_mut(&name) {
        Some(Value::List(versions)) => versions.push(package.into()),
        _ => drop(packages.insert(name, vec![Value::from(package)])),
    }
}
