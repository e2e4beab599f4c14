//! The names of one kind of plugin.

use drover_value::Diagnostic;
use indexmap::IndexMap;

use crate::package::BUILTIN;
use crate::{Kind, Plugin};

pub const LEGACY_PREFIX: &str = "ansible.legacy.";
pub const BUILTIN_PREFIX: &str = "ansible.builtin.";

#[derive(Default)]
pub struct Names {
    /// What each name means, but for those in `ansible.builtin` and `ansible.legacy`.
    visible: IndexMap<String, Plugin>,
    /// By short name. Ansible too takes `ansible.builtin.x` for a plugin that has moved to a collection.
    bundled: IndexMap<String, Plugin>,
    /// Those that the engine answers to itself.
    pub built_in: Vec<&'static str>,
}

impl Names {
    /// Returns whether the short name is now this plugin's.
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
        true
    }

    /// For a script of an installed collection, which has no short name.
    pub fn add_in_full(&mut self, full_name: String, plugin: &Plugin) {
        self.visible.entry(full_name).or_insert_with(|| plugin.clone());
    }

    pub fn plugins(&self) -> impl Iterator<Item = &Plugin> {
        self.visible.values().chain(self.bundled.values())
    }

    pub fn is_bundled(&self, name: &str) -> bool {
        self.bundled.contains_key(name) || self.built_in.contains(&name)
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
        unknown.suggest(name.strip_prefix(LEGACY_PREFIX).unwrap_or(name), self.visible.keys())
    }
}
