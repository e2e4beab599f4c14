//! The `setup` and `mount_facts` modules.
//!
//! Each subset of facts is a function, listed in [`subsets`]. It names its facts without `ansible_`,
//! and leaves out what the machine doesn't tell.

mod date_time;
mod deadline;
mod distribution;
mod dns;
mod foreign;
mod hardware;
mod kernel;
mod local;
mod lsb;
mod machine;
mod managers;
mod mount_facts;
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
    if arguments.filter.iter().any(String::is_empty) {
        arguments.filter.clear();
    }
    arguments.gather_subset.retain(|name| !name.is_empty());
    if arguments.gather_subset.is_empty() {
        arguments.gather_subset.push("all".to_owned());
    }
    let mut gathering = Gathering { arguments, facts: Map::new() };
    let mut named = Map::new();
    for subset in subsets::choose(&gathering.arguments.gather_subset)? {
        let facts = (subset.gather)(&gathering)
            .map_err(|error| error.context(format!("Gathering {}", subset.name)))?;
        let full_name = |name| format!("{}_{name}", subset.prefix).replace('-', "_");
        named.extend(facts.iter().map(|(name, value)| (full_name(name.to_string()), value)));
        gathering.facts.extend(facts);
    }
    let Arguments { gather_subset, filter, .. } = gathering.arguments;
    let mut facts = named.with("gather_subset", gather_subset).with("module_setup", true);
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
    modules: { "mount_facts" => mount_facts::mount_facts, "setup" => setup },
}
