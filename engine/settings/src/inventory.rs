//! The settings of inventories, variables and facts.

use drover_value::Result;

use crate::declare::settings;
use crate::read::*;
use crate::refused::Allowed::{self, Flag, Including, NoPlugins, OneOf, Unset};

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

settings! {
    Inventory {}

    /// Inventory files and folders, with commas between them.
    sources: Vec<String> = sources, "/etc/ansible/hosts", "defaults.inventory ANSIBLE_INVENTORY";
    /// What a host pattern that matches nothing causes: `warning`, `error` or `ignore`.
    host_pattern_mismatch: Mismatch = mismatch, "warning",
        "inventory.host_pattern_mismatch ANSIBLE_HOST_PATTERN_MISMATCH";
    /// Whether a play gathers facts unless it says: `implicit` (yes), `explicit` (no) or `smart` (once).
    gathering: Gathering = gathering, "implicit", "defaults.gathering ANSIBLE_GATHERING";
    /// Whether each fact is also a variable of its own, such as `ansible_hostname`.
    inject_facts_as_vars: bool = flag, "true", "defaults.inject_facts_as_vars ANSIBLE_INJECT_FACT_VARS";
}

const EXTENSIONS: Allowed = OneOf(&[".yml, .yaml, .json", ".yaml, .yml, .json"]);
const PRECEDENCE: &str = "all_inventory, groups_inventory, all_plugins_inventory, all_plugins_play, \
    groups_plugins_inventory, groups_plugins_play";

#[rustfmt::skip]
pub const REFUSED: &[(&str, Allowed)] = &[
    ("defaults.fact_caching ANSIBLE_CACHE_PLUGIN", OneOf(&["memory", "ansible.builtin.memory"])),
    ("defaults.force_valid_group_names ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS", OneOf(&["never", "ignore"])),
    ("defaults.hash_behaviour ANSIBLE_HASH_BEHAVIOUR", OneOf(&["replace"])),
    ("defaults.inventory_ignore_extensions inventory.ignore_extensions ANSIBLE_INVENTORY_IGNORE",
        OneOf(&[".pyc, .pyo, .swp, .bak, ~, .rpm, .md, .txt, .rst, .orig, .cfg, .retry"])),
    ("defaults.inventory_ignore_patterns inventory.ignore_patterns ANSIBLE_INVENTORY_IGNORE_REGEX", Unset),
    ("defaults.playbook_vars_root ANSIBLE_PLAYBOOK_VARS_ROOT", OneOf(&["top"])),
    ("defaults.precedence ANSIBLE_PRECEDENCE", OneOf(&[PRECEDENCE])),
    ("defaults.run_vars_plugins ANSIBLE_RUN_VARS_PLUGINS", OneOf(&["demand"])),
    ("defaults.vars_plugins ANSIBLE_VARS_PLUGINS", NoPlugins),
    ("defaults.vars_plugins_enabled ANSIBLE_VARS_ENABLED",
        OneOf(&["host_group_vars", "ansible.builtin.host_group_vars"])),
    ("defaults.yaml_valid_extensions ANSIBLE_YAML_FILENAME_EXT", EXTENSIONS),
    ("inventory.any_unparsed_is_failed ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED", Flag(false)),
    ("inventory.enable_plugins ANSIBLE_INVENTORY_ENABLED", Including(&["ini", "yaml"])),
    ("inventory.unparsed_is_failed ANSIBLE_INVENTORY_UNPARSED_FAILED", Flag(false)),
    ("inventory_plugin_yaml.yaml_valid_extensions ANSIBLE_INVENTORY_PLUGIN_EXTS", EXTENSIONS),
    ("vars_host_group_vars.stage ANSIBLE_VARS_PLUGIN_STAGE", Unset),
];

fn mismatch(written: &Written<'_>) -> Result<Mismatch> {
    match written.unquoted() {
        "warning" => Ok(Mismatch::Warning),
        "error" => Ok(Mismatch::Error),
        "ignore" => Ok(Mismatch::Ignore),
        _ => Err(written.invalid("warning, error or ignore")),
    }
}

fn gathering(written: &Written<'_>) -> Result<Gathering> {
    match written.unquoted() {
        "implicit" => Ok(Gathering::Implicit),
        "explicit" => Ok(Gathering::Explicit),
        "smart" => Ok(Gathering::Smart),
        _ => Err(written.invalid("implicit, explicit or smart")),
    }
}
