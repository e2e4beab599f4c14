//! The `setup` module.
//!
//! Each subset of facts is a function, listed in [`subsets`]. It names its facts without `ansible_`,
//! and leaves out what the machine doesn't tell.

mod date_time;
mod distribution;
mod dns;
mod hardware;
mod kernel;
mod local;
mod lsb;
mod machine;
mod managers;
mod mounts;
mod network;
mod platform;
mod security;
mod subsets;
mod user;
mod virtualization;

use drover_files::wildcard;
use drover_sdk::{Call, Map, ModuleResult, Result};
use serde::Deserialize;

#[derive(Deserialize)]
struct Arguments {
    gather_subset: Vec<String>,
    filter: Vec<String>,
    gather_timeout: i64,
    fact_path: String,
}

/// What a subset may need: the task's arguments, and the facts of those before it.
struct Gathering {
    arguments: Arguments,
    facts: Map,
}

impl Gathering {
    fn text(&self, fact: &str) -> &str {
        self.facts.get(fact).and_then(|value| value.as_str()).unwrap_or_default()
    }
}

fn setup(mut arguments: Arguments, _: &Call) -> Result<ModuleResult> {
    arguments.filter.retain(|pattern| !pattern.is_empty());
    arguments.gather_subset.retain(|name| !name.is_empty());
    if arguments.gather_subset.is_empty() {
        arguments.gather_subset.push("all".to_owned());
    }
    let mut gathering = Gathering { arguments, facts: Map::new() };
    for subset in subsets::choose(&gathering.arguments.gather_subset)? {
        let facts = (subset.gather)(&gathering)
            .map_err(|error| error.context(format!("Gathering {}", subset.name)))?;
        gathering.facts.extend(facts);
    }
    let Gathering { arguments: Arguments { gather_subset, filter, .. }, facts } = gathering;
    let named = facts.into_iter().map(|(name, value)| (format!("ansible_{name}").replace('-', "_"), value));
    let mut facts = Map::from_iter(named).with("gather_subset", gather_subset).with("module_setup", true);
    facts.retain(|name, _| filter.is_empty() || passes(&filter, name.as_str().unwrap_or_default()));
    Ok(ModuleResult::new().facts(facts))
}

/// A pattern may leave out the prefix.
fn passes(filter: &[String], name: &str) -> bool {
    let short_name = name.strip_prefix("ansible_").unwrap_or(name);
    filter.iter().any(|pattern| wildcard::matches(pattern, name) || wildcard::matches(pattern, short_name))
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "setup" => setup },
}
