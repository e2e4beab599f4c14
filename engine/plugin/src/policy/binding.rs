//! Puts a task's arguments in the place of `$dest` and its like.

use std::path::PathBuf;

use drover_grants::{Capability, FROM_TASK, Lists, PROJECT};
use drover_value::{Map, Value};

use crate::{Place, Plugin};

/// The circumstances of one call.
#[derive(Clone, Default)]
pub struct Binding {
    /// The arguments as the task passed them.
    pub given: Map,
    /// The same, with the manifest's defaults and conversions.
    pub checked: Map,
    /// Where the task's files are looked for. The playbook's folder is last.
    pub search_path: Vec<PathBuf>,
    pub check_mode: bool,
    /// Whether the target is the controller.
    pub is_local: bool,
}

impl Binding {
    /// For a grant. What the manifest adds to the arguments is the plugin's own choice, and never counts.
    pub(super) fn as_given(&self, lists: &Lists, plugin: &Plugin, place: Place) -> Lists {
        self.bind(lists, plugin, place, &self.given)
    }

    pub(super) fn as_checked(&self, lists: &Lists, plugin: &Plugin, place: Place) -> Lists {
        self.bind(lists, plugin, place, &self.checked)
    }

    fn bind(&self, lists: &Lists, plugin: &Plugin, place: Place, arguments: &Map) -> Lists {
        let mut bound = Lists::default();
        for (capability, entries) in &lists.0 {
            for entry in entries {
                match entry.strip_prefix('$').filter(|_| capability.is_for_files()) {
                    None => bound.add(*capability, [entry]),
                    Some(_) if entry == PROJECT => {
                        let folders = self.search_path.iter().filter(|_| place == Place::Controller);
                        bound.add(*capability, folders.map(|folder| folder.to_string_lossy()));
                    }
                    Some(name) => {
                        for path in paths(plugin, name, arguments) {
                            bound.add(Capability::Env, variables_in(path));
                            bound.add(*capability, [format!("{FROM_TASK}{}", self.anchor(path, place))]);
                        }
                    }
                }
            }
        }
        bound
    }

    /// On the controller, a relative path starts from the playbook's folder.
    fn anchor(&self, path: &str, place: Place) -> String {
        match self.search_path.last().filter(|_| place == Place::Controller && !path.starts_with('~')) {
            Some(base) => base.join(path).to_string_lossy().into_owned(),
            None => path.to_owned(),
        }
    }
}

/// The text under any spelling of a parameter. Empty text names nothing.
fn paths<'a>(plugin: &'a Plugin, name: &'a str, arguments: &'a Map) -> impl Iterator<Item = &'a str> {
    // A script declares no parameters.
    let spellings = plugin.declaration().spellings(name).into_iter().map(String::as_str);
    let spellings = spellings.chain(plugin.package.script.as_ref().map(|_| name));
    let values = spellings.filter_map(|spelling| arguments.get(spelling)).flat_map(Value::one_or_many);
    values.filter_map(Value::as_str).filter(|path| !path.is_empty())
}

/// The target expands these, so the plugin learns their values.
fn variables_in(path: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let starts = path.split('$').skip(1).map(|rest| rest.trim_start_matches('{'));
    starts.filter_map(move |rest| rest.split(|letter| !is_in_name(letter)).next())
}
