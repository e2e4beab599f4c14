//! The variables that a run starts with.

use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::Inventory;
use drover_playbook::TagSelection;
use drover_settings::Settings;
use drover_template::{Extensions, Manners, Templar};
use drover_value::{Map, Result, Value};
use drover_vars::{FactCache, RunVariables, Store};

use crate::{Events, Options};

/// The release of ansible-core whose behaviour drover has, as `ansible_version` gives it.
pub const ANSIBLE_VERSION: [u32; 3] = [2, 22, 0];

/// Its inventory is still empty.
pub(crate) fn store(
    settings: &Settings,
    options: &Options,
    tags: &TagSelection,
    loader: &Arc<Loader>,
    events: &Events,
) -> Result<Arc<Store>> {
    let variables = RunVariables {
        extra: options.extra_variables.clone(),
        magic: magic_variables(settings, options, tags),
        inject_facts: settings.inventory.inject_facts_as_vars,
        layering: settings.inventory.hash_behaviour,
        fact_cache: FactCache::open(&settings.inventory, events.warner())?,
    };
    let manners = Manners {
        extensions: Extensions::named(&settings.jinja2_extensions),
        allow_broken_conditionals: settings.allow_broken_conditionals,
        warn_of_untrusted: settings.warn_of_untrusted_templates,
    };
    Ok(Store::new(Templar::new(events.warner(), manners), loader.clone(), Inventory::default(), variables))
}

fn magic_variables(settings: &Settings, options: &Options, tags: &TagSelection) -> Map {
    let list = |items: &[String]| Value::from_iter(items.iter().cloned());
    let [major, minor, revision] = ANSIBLE_VERSION;
    let spelled = format!("{major}.{minor}.{revision}");
    let version = Map::new().with("string", spelled.as_str()).with("full", spelled);
    let mut magic = Map::new()
        .with("ansible_config_file", settings.config_file.as_ref().map(|path| path.display().to_string()))
        .with("ansible_version", version.with("major", major).with("minor", minor).with("revision", revision))
        .with("ansible_check_mode", options.check)
        .with("ansible_diff_mode", settings.diff_always)
        .with("ansible_playbook_python", python())
        .with("ansible_forks", settings.forks)
        .with("ansible_inventory_sources", list(&settings.inventory.sources))
        .with("ansible_skip_tags", list(&tags.skip))
        .with("ansible_run_tags", list(&tags.run))
        .with("ansible_verbosity", u32::from(settings.verbosity));
    if let Some(limit) = &options.limit {
        magic.insert("ansible_limit", limit.as_str());
    }
    magic
}

/// drover runs under no Python, so this is the one that a shell would find.
fn python() -> String {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).map(|folder| folder.join("python3")).find(|file| file.is_file());
    found.map_or("/usr/bin/python3".to_owned(), |file| file.display().to_string())
}
