use drover_files::{Attributes, Replacement, Writing, describe, diff::Differences, directory};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, Context, Map, ModuleResult, Result, Value, error, warn};
use drover_web::Client;
use serde::Deserialize;

use crate::presence::Presence;

const SOURCES: &str = "/etc/apt/sources.list.d";
const KEYRINGS: &str = "/etc/apt/keyrings";

#[derive(Deserialize)]
pub struct Deb822Repository {
    name: String,
    state: Presence,
    mode: Value,
    signed_by: Option<String>,
    #[serde(rename = "install_python_debian")]
    _install_python_debian: bool,
    /// Every other parameter is a field of the file.
    #[serde(flatten)]
    fields: Map,
}

pub fn deb822_repository(wanted: Deb822Repository, call: &Call) -> Result<ModuleResult> {
    let stem = file_stem(&wanted.name)?;
    let destination = format!("{SOURCES}/{stem}.sources");
    let mut result = match wanted.state {
        Presence::Absent => remove(&destination, &stem, call)?,
        Presence::Present => write(wanted, &destination, &stem, call)?,
    };
    result.extend(describe(&destination));
    Ok(result.with("dest", destination))
}

fn write(wanted: Deb822Repository, destination: &str, stem: &str, call: &Call) -> Result<ModuleResult> {
    if !stem.chars().all(|character| character.is_ascii_alphanumeric() || "_-:.".contains(character)) {
        warn(format!("apt will ignore {destination}. Keep the name to letters, digits and `_-.`."));
    }
    let mut fields = wanted.fields.with("name", wanted.name);
    let (mut key_file, mut changed) = (None, false);
    if let Some(signed_by) = wanted.signed_by {
        if is_url(&signed_by) {
            let (file, is_new) = fetch_key(&signed_by, stem, call)?;
            (key_file, changed) = (Some(file), is_new);
        } else if fs::stat(&signed_by, Links::Follow).is_ok_and(|found| found.is_file()) {
            key_file = Some(signed_by.clone());
        }
        fields.insert("signed_by", key_file.clone().unwrap_or(signed_by));
    }
    let text = stanza(&fields)?;
    changed |= put(destination, text.as_bytes(), wanted.mode, call)?;
    Ok(ModuleResult::new().changed(changed).with("repo", text).with("key_filename", key_file))
}

fn file_stem(name: &str) -> Result<String> {
    let lower = name.to_lowercase();
    let parts = lower.split(|character: char| character == '_' || character.is_whitespace());
    let mut older = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-");
    older.retain(|character| character.is_ascii_alphanumeric() || character == '-');
    // Older versions of Ansible named the file so, and it must not be there twice.
    if fs::find(&format!("{SOURCES}/{older}.sources"), Links::Follow)?.is_some() {
        return Ok(older);
    }
    if name.is_empty() || name.contains('/') {
        return Err(error!("'{name}' can't be the name of a file").hint("give a name without a slash"));
    }
    Ok(name.replace(' ', "-"))
}

fn remove(destination: &str, stem: &str, call: &Call) -> Result<ModuleResult> {
    let mut changed = false;
    let last_key = format!("{KEYRINGS}/{stem}.gpg");
    for path in [destination, &format!("{KEYRINGS}/{stem}.asc"), &last_key] {
        if fs::find(path, Links::NoFollow)?.is_some() {
            changed = true;
            if !call.check_mode {
                fs::remove_file(path)?;
            }
        }
    }
    Ok(ModuleResult::new().changed(changed).with("repo", Value::Null).with("key_filename", last_key))
}

fn is_url(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, _)| scheme.chars().all(char::is_alphanumeric))
}

/// Gives the key's file, and whether that changed. apt tells a key's form by the file's ending.
fn fetch_key(url: &str, stem: &str, call: &Call) -> Result<(String, bool)> {
    let key = Client::default().get(url).context("Could not fetch signed_by key")?;
    let is_text = String::from_utf8_lossy(&key).contains("-----BEGIN PGP PUBLIC KEY BLOCK-----");
    let file = format!("{KEYRINGS}/{stem}.{}", if is_text { "asc" } else { "gpg" });
    if !call.check_mode {
        directory::create_all(KEYRINGS, &Attributes::default().with_mode(Some("0755".into())))?;
    }
    let changed = put(&file, &key, "0644".into(), call)?;
    Ok((file, changed))
}

/// Says whether the contents or the mode were different.
fn put(path: &str, contents: &[u8], mode: Value, call: &Call) -> Result<bool> {
    let writing = Writing { attributes: Attributes::default().with_mode(Some(mode)), ..Writing::default() };
    if fs::read(path).is_ok_and(|old| old == contents) {
        return writing.attributes.ensure(path, call.check_mode, &mut Differences::default());
    }
    if !call.check_mode {
        let replacement = Replacement::begin(path, &writing)?;
        replacement.write(contents)?;
        replacement.commit()?;
    }
    Ok(true)
}

/// The fields, in the order of their parameters' names.
fn stanza(fields: &Map) -> Result<String> {
    let mut fields = Vec::from_iter(fields.iter().map(|(name, value)| (name.to_string(), value)));
    fields.sort_by(|one, other| one.0.cmp(&other.0));
    let mut text = String::new();
    for (parameter, value) in fields {
        let value = match value {
            Value::Bool(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Value::List(items) => Vec::from_iter(items.iter().map(ToString::to_string)).join(" "),
            other => other.to_string(),
        };
        let value = match value.contains('\n') {
            true if parameter == "signed_by" => folded(&value),
            true => return Err(error!("{parameter} has a line break").hint("give one line, or a list")),
            false if value.is_empty() => value,
            false => format!(" {value}"),
        };
        text += &format!("{}:{value}\n", field_name(&parameter));
    }
    Ok(text)
}

/// Lines that continue a field are indented, and a dot stands for an empty one.
fn folded(text: &str) -> String {
    let lines = text.trim().lines().map(str::trim);
    lines.flat_map(|line| ["\n    ", if line.is_empty() { "." } else { line }]).collect()
}

fn field_name(parameter: &str) -> String {
    let capitalise = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
    match parameter {
        "name" => "X-Repolib-Name".to_owned(),
        "uris" => "URIs".to_owned(),
        _ => Vec::from_iter(parameter.split('_').filter_map(capitalise)).join("-"),
    }
}
