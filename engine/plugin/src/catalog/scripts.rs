//! What the catalog needs of whoever reads plugins that aren't components.

use std::path::{Path, PathBuf};

use drover_value::{Author, Result};

use crate::{Kind, Package};

/// Ansible takes a file with any other ending, or none, for a module. `ps1` is for Windows alone.
const NOT_MODULES: [&str; 12] =
    ["pyc", "pyo", "swp", "bak", "rpm", "md", "txt", "rst", "yaml", "yml", "ini", "ps1"];

pub trait Scripts: Send + Sync {
    /// Tells of a playbook's or a role's folder, before its plugins are opened.
    fn enter(&self, folder: &Path, is_bounded: bool) -> Result<()>;

    fn open(&self, file: &ScriptFile) -> Result<Package>;

    /// Looks for `namespace.collection.name` among the installed collections.
    fn locate(&self, shelf: Shelf, name: &str) -> Result<Located>;
}

pub enum Located {
    /// Those that may have it, the likeliest first.
    Files(Vec<ScriptFile>),
    Redirect(String),
}

/// A set of names. An action plugin is a module to a playbook, but may share its name with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shelf {
    Of(Kind),
    Actions,
}

#[derive(Clone, Debug)]
pub struct ScriptFile {
    pub shelf: Shelf,
    pub path: PathBuf,
    pub name: String,
    pub collection: Option<String>,
    pub bounded: Option<Bounded>,
}

/// A role under a ceiling.
#[derive(Clone, Debug)]
pub struct Bounded {
    pub author: Author,
    pub folder: PathBuf,
}

impl Shelf {
    pub(super) const COUNT: usize = Kind::ALL.len() + 1;

    pub fn kind(self) -> Kind {
        if let Self::Of(kind) = self { kind } else { Kind::Module }
    }

    pub(super) fn index(self) -> usize {
        if let Self::Of(kind) = self { kind as usize } else { Kind::ALL.len() }
    }

    /// Whether a file's name is its plugin's. A file of filters or tests names them in its code.
    pub fn is_named_by_file(self) -> bool {
        !matches!(self.kind(), Kind::Filter | Kind::Test)
    }
}

impl ScriptFile {
    /// None for a file that Ansible would not take for a plugin.
    pub fn at(shelf: Shelf, path: &Path, collection: Option<&str>) -> Option<Self> {
        let (name, ending) = (path.file_stem()?.to_str()?, path.extension().unwrap_or_default().to_str()?);
        let fits = match shelf {
            Shelf::Of(Kind::Module) => !NOT_MODULES.contains(&ending) && !ending.ends_with('~'),
            _ => ending == "py",
        };
        let is_plugin = fits && name != "__init__" && !name.contains('.') && path.is_file();
        is_plugin.then(|| Self {
            shelf,
            path: path.into(),
            name: name.into(),
            bounded: None,
            collection: collection.map(Into::into),
        })
    }
}
