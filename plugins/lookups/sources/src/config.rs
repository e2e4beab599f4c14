use drover_sdk::{Result, Value, bail, log, project};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Options {
    on_missing: String,
    plugin_type: Option<String>,
    plugin_name: Option<String>,
    show_origin: bool,
}

pub fn config(terms: Vec<String>, options: Options) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for term in &terms {
        match (find(term, &options)?, options.on_missing.as_str()) {
            (Some(found), _) if options.show_origin => values.push(Vec::from(found).into()),
            (Some([value, _]), _) => values.push(value),
            (None, "warn") => log::warning(&format!("Skipping, did not find setting '{term}'.")),
            (None, "skip") => {}
            (None, _) => bail!("No config definition exists for '{term}'."),
        }
    }
    Ok(values)
}

/// The value, and its origin.
fn find(term: &str, options: &Options) -> Result<Option<[Value; 2]>> {
    let plugin = options.plugin_name.as_deref().map(|name| name.rsplit('.').next().unwrap_or(name));
    match (options.plugin_type.as_deref(), plugin) {
        (None, None) => setting(term),
        (Some("become"), Some(method)) => of_method(method, term),
        (Some(_), Some(connection)) => match setting(&format!("{connection}_connection.{term}"))? {
            None if connection == "ssh" => setting(&format!("defaults.{term}")),
            found => Ok(found),
        },
        _ => bail!("Both plugin_type and plugin_name are required, cannot use one without the other"),
    }
}

fn of_method(method: &str, term: &str) -> Result<Option<[Value; 2]>> {
    let (key, usual) = match term {
        "become_user" => ("user", "root"),
        "become_exe" => ("executable", method),
        "become_flags" => ("flags", if method == "sudo" { "-H -S -n" } else { "" }),
        _ => return Ok(None),
    };
    let Some(own) = setting(&format!("{method}_become_plugin.{key}"))? else { return Ok(None) };
    let mut candidates = [own].into_iter().chain(setting(&format!("privilege_escalation.{term}"))?);
    Ok(Some(candidates.find(|[value, _]| !value.is_null()).unwrap_or([usual.into(), "default".into()])))
}

fn setting(name: &str) -> Result<Option<[Value; 2]>> {
    let Value::Map(found) = project::setting(name)? else { return Ok(None) };
    Ok(Some(["value", "origin"].map(|key| found.get(key).cloned().unwrap_or_default())))
}
