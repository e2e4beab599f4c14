//! The settings of inventories, variables and facts.

use std::path::PathBuf;

use drover_value::{Layering, Result};

use crate::declare::settings;
use crate::read::*;
use crate::refused::Allowed::{self, NoPlugins, OneOf, Unset};

/// When a play that doesn't set `gather_facts` gathers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gathering {
    /// Always.
    Implicit,
    /// Never.
    Explicit,
    /// For the hosts that have none yet.
    Smart,
}

/// What a term of a host pattern causes if it matches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mismatch {
    #[default]
    Warning,
    Error,
    Ignore,
}

/// What becomes of a group's name that is no identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OddNames {
    pub replaced: bool,
    pub warned: bool,
}

settings! {
    Inventory {}

    /// Inventory files and folders, with commas between them.
    sources: Vec<String> = sources, "/etc/ansible/hosts", "defaults.inventory ANSIBLE_INVENTORY";
    /// The kinds of source that are read. `advanced_host_list` allows ranges in a list of hosts.
    plugins: Vec<String> = list, "host_list, script, auto, yaml, ini, toml", "inventory.enable_plugins ANSIBLE_INVENTORY_ENABLED";
    /// The endings of the files that are passed over in a folder of sources.
    ignore_extensions: Vec<String> = list, ".pyc, .pyo, .swp, .bak, ~, .rpm, .md, .txt, .rst, .orig, .cfg, .retry",
        "defaults.inventory_ignore_extensions inventory.ignore_extensions ANSIBLE_INVENTORY_IGNORE";
    /// Regular expressions for more such files.
    ignore_patterns: Vec<String> = list, "",
        "defaults.inventory_ignore_patterns inventory.ignore_patterns ANSIBLE_INVENTORY_IGNORE_REGEX";
    /// Whether a source that can't be read is an error, and not just a warning.
    any_unparsed_is_failed: bool = flag, "false", "inventory.any_unparsed_is_failed ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED";
    /// Whether it is an error if none can be read.
    unparsed_is_failed: bool = flag, "false", "inventory.unparsed_is_failed ANSIBLE_INVENTORY_UNPARSED_FAILED";
    /// Whether that gets a warning.
    unparsed_warning: bool = flag, "true", "inventory.inventory_unparsed_warning ANSIBLE_INVENTORY_UNPARSED_WARNING";
    /// Whether a run with no host but the implicit localhost gets a warning.
    localhost_warning: bool = flag, "true", "defaults.localhost_warning ANSIBLE_LOCALHOST_WARNING";
    /// Whether odd characters in a group's name become `_`: `never` or `always`, or with no warning `ignore` or `silently`.
    odd_group_names: OddNames = odd_names, "never", "defaults.force_valid_group_names ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS";
    /// Whether the stderr of an inventory script that succeeds is shown.
    script_stderr: bool = flag, "true", "inventory_plugin_script.always_show_stderr ANSIBLE_INVENTORY_PLUGIN_SCRIPT_STDERR";
    /// Whether a `constructed` inventory sees extra variables, unless it says.
    use_extra_vars: bool = flag, "false", "inventory_plugins.use_extra_vars ANSIBLE_INVENTORY_USE_EXTRA_VARS";
    /// The same for a `generator`.
    generator_uses_extra_vars: bool = flag, "false",
        "inventory_plugins.use_extra_vars inventory_plugin_generator.use_extra_vars \
         ANSIBLE_INVENTORY_USE_EXTRA_VARS ANSIBLE_GENERATOR_USE_EXTRA_VARS";
    /// As if `drover inventory` were given `--export`.
    export: bool = flag, "false", "inventory.export ANSIBLE_INVENTORY_EXPORT";
    /// What a host pattern that matches nothing causes: `warning`, `error` or `ignore`.
    host_pattern_mismatch: Mismatch = mismatch, "warning",
        "inventory.host_pattern_mismatch ANSIBLE_HOST_PATTERN_MISMATCH";
    /// Whether a play gathers facts unless it says: `implicit` (yes), `explicit` (no) or `smart` (once).
    gathering: Gathering = gathering, "implicit", "defaults.gathering ANSIBLE_GATHERING";
    /// Whether each fact is also a variable of its own, such as `ansible_hostname`.
    inject_facts_as_vars: bool = flag, "true", "defaults.inject_facts_as_vars ANSIBLE_INJECT_FACT_VARS";
    /// Whether a mapping is to `replace` a weaker definition of its variable, or `merge` with it.
    hash_behaviour: Layering = layering, "replace", "defaults.hash_behaviour ANSIBLE_HASH_BEHAVIOUR";
    /// Where facts are kept: in `memory`, or between runs with `jsonfile`.
    caches_facts: bool = caches_facts, "memory", "defaults.fact_caching ANSIBLE_CACHE_PLUGIN";
    /// The folder of those files.
    fact_cache: Option<PathBuf> = unless_empty(path), "", "defaults.fact_caching_connection ANSIBLE_CACHE_PLUGIN_CONNECTION";
    /// What their names start with.
    fact_cache_prefix: String = string, "", "defaults.fact_caching_prefix ANSIBLE_CACHE_PLUGIN_PREFIX";
    /// How many seconds they last, or 0 for ever.
    fact_cache_seconds: u64 = number, "86400", "defaults.fact_caching_timeout ANSIBLE_CACHE_PLUGIN_TIMEOUT";
    /// Whether they have the name and form of ansible-core 2.19 and later, and are not plain JSON.
    fact_cache_metadata: bool = flag, "true", "jsonfile_cache.persist_metadata ANSIBLE_CACHE_JSONFILE_PERSIST_METADATA";
}

const EXTENSIONS: Allowed = OneOf(&[".yml, .yaml, .json", ".yaml, .yml, .json"]);
const PRECEDENCE: &str = "all_inventory, groups_inventory, all_plugins_inventory, all_plugins_play, \
    groups_plugins_inventory, groups_plugins_play";

#[rustfmt::skip]
pub const REFUSED: &[(&str, Allowed)] = &[
    ("defaults.playbook_vars_root ANSIBLE_PLAYBOOK_VARS_ROOT", OneOf(&["top", "bottom", "all"])),
    ("defaults.precedence ANSIBLE_PRECEDENCE", OneOf(&[PRECEDENCE])),
    ("defaults.run_vars_plugins ANSIBLE_RUN_VARS_PLUGINS", OneOf(&["demand"])),
    ("defaults.vars_plugins ANSIBLE_VARS_PLUGINS", NoPlugins),
    ("defaults.vars_plugins_enabled ANSIBLE_VARS_ENABLED",
        OneOf(&["host_group_vars", "ansible.builtin.host_group_vars"])),
    ("defaults.yaml_valid_extensions ANSIBLE_YAML_FILENAME_EXT", EXTENSIONS),
    ("inventory_plugin_yaml.yaml_valid_extensions ANSIBLE_INVENTORY_PLUGIN_EXTS", EXTENSIONS),
    ("vars_host_group_vars.stage ANSIBLE_VARS_PLUGIN_STAGE", Unset),
];

fn mismatch(written: &Written<'_>) -> Result<Mismatch> {
    written.choice(&[
        ("warning", Mismatch::Warning),
        ("error", Mismatch::Error),
        ("ignore", Mismatch::Ignore),
    ])
}

fn gathering(written: &Written<'_>) -> Result<Gathering> {
    written.choice(&[
        ("implicit", Gathering::Implicit),
        ("explicit", Gathering::Explicit),
        ("smart", Gathering::Smart),
    ])
}

fn layering(written: &Written<'_>) -> Result<Layering> {
    written.choice(&[("replace", Layering::Replace), ("merge", Layering::Merge)])
}

fn odd_names(written: &Written<'_>) -> Result<OddNames> {
    let choices = [
        ("never", (false, true)),
        ("always", (true, true)),
        ("ignore", (false, false)),
        ("silently", (true, false)),
    ];
    written.choice(&choices).map(|(replaced, warned)| OddNames { replaced, warned })
}

fn caches_facts(written: &Written<'_>) -> Result<bool> {
    written
        .choice(&[("memory", false), ("jsonfile", true)])
        .map_err(|cause| cause.hint("drover doesn't run cache plugins; it has memory and jsonfile"))
}
