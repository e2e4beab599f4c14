//! What a check has come across.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use drover_plugin::{Kind, Plugin};
use drover_value::{Class, Diagnostic, Origin};
use parking_lot::Mutex;

/// A file, and a line in it or 0.
pub type Place = (PathBuf, u32);

/// By message and hint.
pub type Remarks = BTreeMap<(String, Option<String>), BTreeSet<Place>>;

#[derive(Default)]
pub struct Findings {
    /// By kind and full name.
    pub uses: Mutex<BTreeMap<(&'static str, String), Use>>,
    pub problems: Mutex<Remarks>,
    /// What could not be looked into.
    pub gaps: Mutex<Remarks>,
}

pub struct Use {
    /// None for an action of the engine's own.
    pub plugin: Option<Plugin>,
    pub places: BTreeSet<Place>,
}

fn place(origin: &Origin) -> Place {
    (origin.source.path.clone(), origin.line)
}

impl Findings {
    pub fn add(&self, kind: Kind, name: String, plugin: Option<Plugin>, origin: Option<&Origin>) {
        let mut uses = self.uses.lock();
        let known = uses.entry((kind.plural(), name)).or_insert(Use { plugin, places: BTreeSet::new() });
        known.places.extend(origin.map(place));
    }

    pub fn refuse(&self, cause: Diagnostic) {
        if cause.class == Class::Withheld {
            return self.pass_over(cause);
        }
        self.problems
            .lock()
            .entry((cause.message, cause.hint))
            .or_default()
            .extend(cause.origin.as_ref().map(place));
    }

    pub fn pass_over(&self, cause: Diagnostic) {
        self.gaps
            .lock()
            .entry((cause.message, cause.hint))
            .or_default()
            .extend(cause.origin.as_ref().map(place));
    }
}
