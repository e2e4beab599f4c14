//! Lookups in CSV and INI files.

mod csv;
mod ini;

use drover_files::Encoding;
use drover_sdk::{Map, Result, Value, bail, error, project};

drover_sdk::export! {
    manifest: "plugin.toml",
    lookups: { "csvfile" => csv::csvfile, "ini" => ini::ini },
}

fn read(name: &str, encoding: &str) -> Result<String> {
    let path = project::find_file("files", name).map_err(|tried| {
        error!("No such file or directory: '{name}'").hint(format!("these were tried: {}", tried.join(", ")))
    })?;
    let text = Encoding::named(encoding)?.decode(&project::read_file(&path)?)?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(&text).to_owned())
}

/// Takes a parameter from a term, as the type that it already has. It holds for the later terms too.
fn set(options: &mut Map, name: &str, text: &str) -> Result<()> {
    let value = match options.get(name) {
        Some(Value::Int(_)) => text.parse().ok().map(Value::Int),
        Some(Value::Bool(_)) => Value::from(text).to_flag().map(Value::Bool),
        None if name != "default" => bail!("'{name}' is not a valid option"),
        _ => Some(text.into()),
    };
    options.insert(name, value.ok_or_else(|| error!("the option '{name}' has an invalid value: {text}"))?);
    Ok(())
}

/// A list gives its items, and null gives none.
fn items(default: &Value) -> Vec<Value> {
    match default {
        Value::Null => Vec::new(),
        Value::List(items) => items.clone(),
        single => vec![single.clone()],
    }
}
