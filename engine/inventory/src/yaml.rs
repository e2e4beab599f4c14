//! Inventories in YAML, JSON or TOML.

use drover_value::{Diagnostic, Map, Result, Value};

use crate::entry::Entries;

const SECTIONS: [&str; 3] = ["hosts", "vars", "children"];

pub fn read(groups: &Map, entries: &mut Entries<'_>) -> Result<()> {
    for (name, definition) in groups {
        match definition {
            Value::Map(_) | Value::Null => drop(group(name, definition, entries)?),
            _ => {
                let message = format!("Skipping '{name}' as this is not a valid group definition");
                (entries.warn)(Diagnostic::new(message).at(name.origin()));
            }
        }
    }
    Ok(())
}

/// In TOML, `children` is a list of names.
pub fn read_toml(groups: &Map, entries: &mut Entries<'_>) -> Result<()> {
    let respell = |definition: &Value| match definition
        .as_map()
        .and_then(|map| Some((map, map.get("children")?.as_list()?)))
    {
        Some((sections, names)) => {
            let children: Map = names.iter().map(|name| (name.clone(), Value::Null)).collect();
            sections.clone().with("children", children).into()
        }
        None => definition.clone(),
    };
    read(&groups.iter().map(|(name, definition)| (name.clone(), respell(definition))).collect(), entries)
}

fn group(name: &Value, definition: &Value, entries: &mut Entries<'_>) -> Result<usize> {
    let group = entries.group(text_of(name, "Group name")?, name.origin())?;
    for (key, content) in &mapping(name, definition)? {
        match key.as_str() {
            Some("vars") => entries.group_variables(group, &section(key, content)?)?,
            Some("hosts") => {
                for (pattern, vars) in &section(key, content)? {
                    let vars = if vars.is_truthy() { mapping(pattern, vars)? } else { Map::new() };
                    let added = text_of(pattern, "Host pattern")
                        .and_then(|text| entries.hosts(text, &vars, group, pattern.origin()));
                    added.map_err(|error| error.at(pattern.origin()).at(key.origin()))?;
                }
            }
            Some("children") => {
                for (child, definition) in &section(key, content)? {
                    let added = self::group(child, definition, entries)
                        .and_then(|child| entries.inventory.add_child(group, child));
                    added.map_err(|error| error.at(child.origin()).at(key.origin()))?;
                }
            }
            _ if content.is_null() => {}
            _ => {
                let warning = Diagnostic::new(format!("Skipping unexpected key ({key}) in group ({name})"))
                    .hint("a group has only `hosts`, `vars` and `children`");
                (entries.warn)(warning.at(key.origin()).suggest(&key.to_string(), SECTIONS));
            }
        }
    }
    Ok(group)
}

/// A lone name stands for a mapping with that one key.
fn section(key: &Value, content: &Value) -> Result<Map> {
    match content {
        Value::Str(_) => Ok(Map::new().with(content.clone(), Value::Null)),
        _ => mapping(key, content),
    }
}

fn mapping(key: &Value, content: &Value) -> Result<Map> {
    match content {
        Value::Null => Ok(Map::new()),
        Value::Map(map) => Ok(map.clone()),
        _ => Err(Diagnostic::new(format!("'{key}' must hold a mapping, not a {}", content.type_name()))
            .at(key.origin())
            .hint("write each entry as `name:`, on a line of its own and without a dash")),
    }
}

fn text_of<'a>(name: &'a Value, kind: &str) -> Result<&'a str> {
    name.as_str().ok_or_else(|| Diagnostic::new(format!("{kind} {name} must be a string")).hint("quote it"))
}
