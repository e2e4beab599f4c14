//! `drover doc`: a plugin's manifest, for reading.

mod page;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use drover_plugin::{Declaration, Kind, Manifest, Package};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Warn};

use crate::flags::one_of;

#[derive(Args)]
pub struct Flags {
    /// A plugin's name, or a .wasm file
    #[arg(required_unless_present = "list")]
    name: Option<String>,
    /// Only plugins of this kind
    #[arg(short = 't', long = "type", alias = "kind", value_name = "KIND", value_parser = one_of(&Kind::ALL))]
    kind: Option<Kind>,
    /// List every plugin
    #[arg(short, long, conflicts_with = "name")]
    list: bool,
    /// List them as JSON, by every full name: the modules, unless --type names another kind
    #[arg(short, long, requires = "list")]
    json: bool,
    /// The folder that has library/, filter_plugins/ and the like
    #[arg(long, value_name = "DIR", default_value = ".")]
    playbook_dir: PathBuf,
}

const ACTIONS: &[u8] = include_bytes!("doc/actions.toml");
const BUILTIN: &str = "ansible.builtin.";

/// A plugin, or one of the engine's actions.
struct Entry {
    declaration: Declaration,
    /// Its collection and a dot, if it has one.
    prefix: String,
    place: String,
    is_script: bool,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let wanted = flags.kind.or(flags.json.then_some(Kind::Module));
    let kinds =
        Vec::from_iter(Kind::ALL.into_iter().filter(|kind| wanted.is_none_or(|wanted| wanted == *kind)));
    let file =
        flags.name.as_deref().map(Path::new).filter(|path| path.extension().is_some_and(|end| end == "wasm"));
    if let Some(file) = file {
        let package = Package::read(file)?;
        let declared = package.manifest().plugins.iter().filter(|plugin| kinds.contains(&plugin.kind));
        return Ok(pages(declared.map(|plugin| Entry::of(plugin, &package))));
    }
    let warn: Warn = Arc::new(drop);
    let catalog = crate::catalog::browse(&flags.playbook_dir, &Settings::load(&warn)?, warn)?;
    let actions = || Ok::<_, Diagnostic>(actions()?.filter(|_| kinds.contains(&Kind::Module)));
    // It is lazy, since to list scripts is to run them.
    let plugins = kinds.iter().flat_map(|kind| catalog.all(*kind));
    let all = plugins.map(|plugin| Entry::of(plugin.declaration(), &plugin.package)).chain(actions()?);
    let Some(name) = &flags.name else {
        return if flags.json { json(all) } else { Ok(table(all)) };
    };
    let plugins = kinds.iter().filter_map(|kind| catalog.find(*kind, name));
    let action = actions()?.filter(|action| action.declaration.name == name.trim_start_matches(BUILTIN));
    let found = pages(action.chain(plugins.map(|plugin| Entry::of(plugin.declaration(), &plugin.package))));
    if found.is_empty() {
        let unknown = Diagnostic::new(format!("no plugin here is called '{name}'"));
        let hint = "`drover doc --list` names them all; Jinja's own filters and tests have no page";
        return Err(unknown.hint(hint).suggest(name, all.map(|entry| entry.declaration.name)));
    }
    Ok(found)
}

fn actions() -> Result<impl Iterator<Item = Entry>> {
    let declarations = Manifest::from_text(ACTIONS, Path::new("actions.toml"))?.plugins.into_iter();
    Ok(declarations.map(|declaration| Entry {
        declaration,
        prefix: BUILTIN.into(),
        place: "in the engine".into(),
        is_script: false,
    }))
}

fn pages(entries: impl Iterator<Item = Entry>) -> Vec<String> {
    let pages = entries
        .map(|entry| page::page(&entry.declaration, &entry.full_name(), &entry.place, entry.is_script));
    Vec::from_iter(pages).join(&String::new())
}

fn table(entries: impl Iterator<Item = Entry>) -> Vec<String> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_cached_key(|entry| (entry.declaration.kind as usize, entry.full_name()));
    let row = |entry: &Entry| {
        format!("{:<8}  {:<40}  {}", entry.declaration.kind.to_string(), entry.full_name(), entry.summary())
    };
    entries.iter().map(|entry| row(entry).trim_end().to_owned()).collect()
}

/// The form of `ansible-doc --list --json`.
fn json(entries: impl Iterator<Item = Entry>) -> Result<Vec<String>> {
    let mut summaries = BTreeMap::new();
    for entry in entries {
        let names = entry.declaration.names().map(|name| format!("{}{name}", entry.prefix));
        summaries.extend(names.map(|name| (name, entry.summary().to_owned())));
    }
    Ok(serde_json::to_string_pretty(&summaries).map_err(Diagnostic::new)?.lines().map(String::from).collect())
}

impl Entry {
    fn of(declaration: &Declaration, package: &Package) -> Self {
        Self {
            declaration: declaration.clone(),
            is_script: package.script.is_some(),
            prefix: package.collection().map(|collection| format!("{collection}.")).unwrap_or_default(),
            place: package.path.as_ref().map_or("bundled".to_owned(), |path| path.display().to_string()),
        }
    }

    fn full_name(&self) -> String {
        format!("{}{}", self.prefix, self.declaration.name)
    }

    fn summary(&self) -> &str {
        self.declaration.description.as_deref().unwrap_or_default().trim().lines().next().unwrap_or_default()
    }
}
