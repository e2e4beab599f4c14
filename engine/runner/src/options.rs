use std::collections::HashMap;
use std::path::PathBuf;

use drover_value::{Map, Warn};

use crate::Passwords;

/// What the command line says, apart from what it overrides in the settings.
#[derive(Default)]
pub struct Options {
    pub check: bool,
    /// Show programs' output while they run.
    pub live: bool,
    pub extra_variables: Map,
    /// That of the first playbook, from the root.
    pub folder: PathBuf,
    pub flush_cache: bool,
    pub limit: Option<String>,
    pub start_at_task: Option<String>,
    /// Ask before each task.
    pub step: bool,
    /// Options that beat the settings, by the callback's full name.
    pub callback_options: HashMap<&'static str, Map>,
    /// For a command that runs nothing: it hears of what can't be read, and no lookup may have effects.
    pub survey: Option<Warn>,
    pub passwords: Passwords,
}
