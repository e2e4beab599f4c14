//! The `yum_repository` module.

mod repository_file;

use std::collections::BTreeMap;

use drover_files::{Attributes, TextFile, Writing, directory, path};
use drover_sdk::{Call, Context, ModuleResult, Result, Value, bail, error, fs, map};
use serde::Deserialize;

use self::repository_file::{RepositoryFile, Section};

#[derive(Deserialize)]
pub struct YumRepository {
    name: String,
    state: String,
    file: Option<String>,
    reposdir: String,
    #[serde(flatten)]
    attributes: Attributes,
    /// Every other parameter is a line of the file.
    #[serde(flatten)]
    options: BTreeMap<String, Value>,
}

pub fn yum_repository(wanted: YumRepository, call: &Call) -> Result<ModuleResult> {
    let YumRepository { name, state, file, reposdir, attributes, options } = wanted;
    if name.is_empty() || name.contains(['\n', '\r']) {
        return Err(error!("{name:?} can't be a repository's id").hint("`name` must be one line of text"));
    }
    if !directory::is_directory(&reposdir) {
        bail!("Repo directory '{reposdir}' does not exist.");
    }
    let stem = file.as_deref().filter(|file| !file.is_empty()).unwrap_or(&name);
    let path = path::join(&reposdir, &format!("{stem}.repo"));
    let file = TextFile::read(&path, "utf-8")?;
    let mut repositories = RepositoryFile::parse(file.text()).context(&path)?;
    let before = repositories.summary();
    repositories.sections.retain(|section| section.name != name);
    if state == "present" {
        repositories.sections.push(Section { name: name.clone(), options: lines(options) });
    }
    let after = repositories.summary();

    // Blanks around a value don't survive reading, so they are no reason to write again.
    let text = repositories.to_string();
    let mut changed = RepositoryFile::parse(&text)?.summary() != before;
    if changed && repositories.sections.is_empty() {
        if !call.check_mode {
            fs::remove_file(&path)?;
        }
    } else {
        let writing = Writing { attributes, ..Writing::default() };
        changed |= file.save(changed.then_some(&text), &writing, call)?.attributes_changed;
    }
    let diff =
        map! { "before_header" => &path, "before" => before, "after_header" => &path, "after" => after };
    Ok(ModuleResult::new().changed(changed).with("repo", name).with("state", state).with("diff", diff))
}

fn lines(options: BTreeMap<String, Value>) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for (key, value) in options {
        let separator = if matches!(key.as_str(), "baseurl" | "gpgkey") { "\n" } else { " " };
        let text = match value {
            Value::Bool(is_set) => u8::from(is_set).to_string(),
            Value::List(items) => Vec::from_iter(items.iter().map(Value::to_string)).join(separator),
            other => other.to_string(),
        };
        lines.push((if key == "description" { "name".to_owned() } else { key }, text));
    }
    lines.sort();
    lines
}
