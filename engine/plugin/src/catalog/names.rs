//! The names of one kind of plugin.

use std::path::{Path, PathBuf};

use drover_value::Diagnostic;
use indexmap::IndexMap;

use super::foreign;
use crate::package::BUILTIN;
use crate::{Kind, Plugin};

const LEGACY_PREFIX: &str = "ansible.legacy.";
const BUILTIN_PREFIX: &str = "ansible.builtin.";

#[derive(Default)]
pub struct Names {
    /// What each name means, but for those in `ansible.builtin` and `ansible.legacy`.
    visible: IndexMap<String, Plugin>,
    /// By short name. Ansible too takes `ansible.builtin.x` for a plugin that has moved to a collection.
    bundled: IndexMap<String, Plugin>,
    /// The files that Ansible would load for a name.
    foreign: IndexMap<String, PathBuf>,
}

impl Names {
    /// Returns whether this hides a bundled plugin.
    pub fn add(&mut self, name: &str, plugin: &Plugin) -> bool {
        let package = &plugin.package;
        if let Some(collection) = package.collection().filter(|collection| *collection != BUILTIN) {
            self.visible.entry(format!("{collection}.{name}")).or_insert_with(|| plugin.clone());
        }
        // Among bundled packages, the short name goes to `ansible.builtin`.
        let outranks = |other: &Plugin| {
            other.package.bundled && (!package.bundled || package.collection() == Some(BUILTIN))
        };
        if !self.visible.get(name).is_none_or(outranks) {
            return false;
        }
        self.visible.insert(name.into(), plugin.clone());
        if package.bundled {
            self.bundled.insert(name.into(), plugin.clone());
        }
        !package.bundled && self.bundled.contains_key(name)
    }

    /// Notes a plugin that drover can't run. Returns whether a bundled one will be used in its place.
    pub fn add_foreign(&mut self, kind: Kind, name: &str, path: &Path) -> bool {
        if self.foreign.contains_key(name) {
            return false;
        }
        self.foreign.insert(name.into(), path.into());
        let replaces_bundled = self.visible.get(name).is_some_and(|plugin| plugin.package.bundled);
        if replaces_bundled && foreign::is_named_by_file(kind) {
            self.visible.shift_remove(name);
            return false;
        }
        replaces_bundled
    }

    pub fn plugins(&self) -> impl Iterator<Item = &Plugin> {
        self.visible.values().chain(self.bundled.values())
    }

    pub fn is_bundled(&self, name: &str) -> bool {
        self.bundled.contains_key(name)
    }

    pub fn find(&self, name: &str) -> Option<&Plugin> {
        match name.strip_prefix(BUILTIN_PREFIX) {
            Some(short) => self.bundled.get(short),
            None => self.visible.get(name.strip_prefix(LEGACY_PREFIX).unwrap_or(name)),
        }
    }

    pub fn unknown(&self, kind: Kind, name: &str) -> Diagnostic {
        let unknown = Diagnostic::new(format!("unknown {kind} '{name}'"));
        if let Some(short) = name.strip_prefix(BUILTIN_PREFIX) {
            return unknown.suggest(short, self.bundled.keys());
        }
        let short = name.strip_prefix(LEGACY_PREFIX).unwrap_or(name);
        let Some(path) = self.foreign.get(short) else {
            return unknown.suggest(short, self.visible.keys());
        };
        let path = path.display();
        let message = format!("the {kind} '{name}' is in {path}, but drover runs only WebAssembly plugins");
        Diagnostic::new(message).hint(match self.bundled.contains_key(short) {
            true => format!("write '{BUILTIN_PREFIX}{short}' for the bundled {kind}, or remove that file"),
            false => format!("put a .wasm package that provides '{short}' beside it"),
        })
    }
}
