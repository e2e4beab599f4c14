//! What a package says about itself. `docs/manifest.md` defines the format.

mod declaration;
mod groups;
mod part;
mod requests;
mod section;
mod validate;

use std::collections::HashSet;
use std::path::Path;

use drover_value::{Author, Diagnostic, Origin, Result};

use crate::contract;
pub use declaration::{Declaration, Half, IniEntry, Parameter, RequiredIf, Type};
pub use requests::Place;
pub use section::{SECTION as MANIFEST_SECTION, parts as manifest_parts};

#[derive(Debug, Default)]
pub struct Manifest {
    pub description: Option<String>,
    pub collection: Option<String>,
    /// In the order written, each with the groups that it includes already merged in.
    pub plugins: Vec<Declaration>,
}

impl Manifest {
    /// Reads the manifest out of a component. Errors name it by `path`.
    pub fn from_component(bytes: &[u8], path: &Path) -> Result<Self> {
        let file = Origin::new(path, String::new(), Author::Operator);
        let parts = section::parts(bytes).map_err(|error| error.at(&file))?;
        let manifest = Self::from_parts(&parts, &format!("{} (manifest)", path.display()));
        // A later version's manifest may well have keys that this one doesn't know.
        manifest.map_err(|error| match contract::check(bytes, contract::SERVED) {
            Ok(()) => invalid(error, path),
            Err(skew) => skew.during(format_args!("can't load the plugin package {}", path.display())),
        })
    }

    /// Reads a `plugin.toml` that is the whole manifest.
    pub fn from_text(bytes: &[u8], path: &Path) -> Result<Self> {
        let text = str::from_utf8(bytes).map_err(|_| Diagnostic::new("it is not UTF-8 text"));
        let manifest = text.and_then(|text| Self::from_parts(&[text], &path.display().to_string()));
        manifest.map_err(|error| invalid(error, path))
    }

    fn from_parts(parts: &[&str], label: &str) -> Result<Self> {
        let mut draft = part::Draft::default();
        for text in parts {
            draft.add(&Origin::new(label, text.to_string(), Author::Operator))?;
        }
        let mut groups = groups::Groups::new(draft.groups)?;
        let mut manifest =
            Self { description: draft.description, collection: draft.collection, plugins: Vec::new() };
        let mut names = HashSet::new();
        for (mut plugin, origin) in draft.plugins {
            let context = format!("{}.{}", plugin.kind.plural(), plugin.name);
            let complete = groups.merge_into(&mut plugin).and_then(|()| validate::declaration(&plugin));
            complete.map_err(|error| error.during(context).at(&origin))?;
            if let Some(name) = plugin.names().find(|name| !names.insert((plugin.kind, name.to_string()))) {
                return Err(
                    Diagnostic::new(format!("the {} '{name}' is declared twice", plugin.kind)).at(&origin)
                );
            }
            manifest.plugins.push(plugin);
        }
        if manifest.plugins.is_empty() {
            return Err(Diagnostic::new("it declares no plugin").hint("add a table such as [modules.NAME]"));
        }
        Ok(manifest)
    }
}

fn invalid(error: Diagnostic, path: &Path) -> Diagnostic {
    error.during("invalid plugin manifest").at(&Origin::new(path, String::new(), Author::Operator))
}
