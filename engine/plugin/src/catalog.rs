//! Which plugin a name means.

mod foreign;
mod names;

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_value::{Diagnostic, Result, Warn};
use parking_lot::{Mutex, RwLock};

use crate::{Kind, Package, Plugin};
use names::Names;

type MayHide<'a> = &'a dyn Fn(&str) -> Result<()>;

/// The bundled plugins, and those in the folders added so far. Roles add theirs during a run.
pub struct Catalog {
    /// In the order of [`Kind::ALL`].
    names: RwLock<[Names; Kind::ALL.len()]>,
    /// Held while a folder is read, so that whoever adds it again waits until its plugins are there.
    folders: Mutex<HashSet<(Kind, PathBuf)>>,
    warn: Warn,
}

impl Catalog {
    pub fn new(bundled: Vec<Package>, warn: Warn) -> Self {
        let catalog = Self { names: RwLock::default(), folders: Mutex::default(), warn };
        bundled.into_iter().for_each(|package| catalog.add_package(package));
        catalog
    }

    /// Adds the `*.wasm` packages in a folder, which may be missing or added already. Each brings all
    /// its plugins; `kind` is what the folder's other files would be to Ansible.
    pub fn add_folder(&self, kind: Kind, folder: &Path) -> Result<()> {
        self.add_checked(kind, folder, &|_| Ok(()))
    }

    fn add_checked(&self, kind: Kind, folder: &Path, may_hide: MayHide) -> Result<()> {
        let mut folders = self.folders.lock();
        let key = (kind, folder.to_owned());
        if folders.contains(&key) {
            return Ok(());
        }
        let is_package =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wasm"));
        let (packages, others): (Vec<_>, Vec<_>) = files(folder)?.into_iter().partition(is_package);
        for path in packages {
            let package = Package::read(&path)?;
            for (kind, names) in package.names() {
                if let Some(name) =
                    names.iter().find(|name| self.names.read()[kind as usize].is_bundled(name))
                {
                    may_hide(&format!("the bundled {kind} '{name}' with {}", path.display()))?;
                }
            }
            self.add_package(package);
        }
        // A link to nowhere, or a folder, is no plugin to Ansible either.
        others.iter().filter(|path| path.is_file()).for_each(|path| self.add_foreign(kind, path));
        folders.insert(key);
        Ok(())
    }

    /// Adds the plugin folders of a playbook's folder.
    pub fn add_project(&self, folder: &Path) -> Result<()> {
        self.add_role(folder, &|_| Ok(()))
    }

    /// A plugin that hides a bundled one acts in every task of the run, so `may_hide` can refuse it.
    pub fn add_role(&self, folder: &Path, may_hide: MayHide) -> Result<()> {
        for kind in Kind::ALL {
            self.add_checked(kind, &folder.join(kind.folder()), may_hide)?;
        }
        // To a playbook, an action plugin is a module.
        self.add_checked(Kind::Module, &folder.join("action_plugins"), may_hide)
    }

    /// Every folder that has been looked in, whether or not it exists.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.lock().iter().map(|(_, folder)| folder.clone()).collect()
    }

    /// Finds nothing where Ansible would run a plugin that drover can't: [`unknown`](Self::unknown)
    /// then says so.
    pub fn find(&self, kind: Kind, name: &str) -> Option<Plugin> {
        self.names.read()[kind as usize].find(name).cloned()
    }

    /// Every plugin of a kind that some name means, by full name.
    pub fn all(&self, kind: Kind) -> Vec<Plugin> {
        let names = self.names.read();
        let by_name = names[kind as usize].plugins().map(|plugin| (plugin.full_name(), plugin.clone()));
        BTreeMap::from_iter(by_name).into_values().collect()
    }

    /// The error for a name that [`find`](Self::find) doesn't find.
    pub fn unknown(&self, kind: Kind, name: &str) -> Diagnostic {
        self.names.read()[kind as usize].unknown(kind, name)
    }

    fn add_package(&self, package: Package) {
        let package = Arc::new(package);
        let mut hidden = Vec::new();
        let mut names = self.names.write();
        for (position, (kind, spellings)) in package.names().into_iter().enumerate() {
            let plugin = Plugin::new(&package, kind, spellings[0], position);
            for name in spellings {
                if names[kind as usize].add(name, &plugin) {
                    hidden.push((kind, name));
                }
            }
        }
        drop(names);
        let path = package.path.as_deref().unwrap_or(Path::new(&package.name)).display();
        for (kind, name) in hidden {
            let warning = Diagnostic::new(format!("the {kind} '{name}' in {path} hides the bundled one"));
            (self.warn)(warning.hint(format!("'ansible.builtin.{name}' still means the bundled {kind}")));
        }
    }

    fn add_foreign(&self, kind: Kind, path: &Path) {
        for name in foreign::names(kind, path) {
            let passed_over = self.names.write()[kind as usize].add_foreign(kind, &name, path);
            if passed_over {
                let path = path.display();
                (self.warn)(Diagnostic::new(format!(
                    "{path} seems to replace the {kind} '{name}', but drover runs only WebAssembly plugins, \
                     so the bundled {kind} is used"
                )));
            }
        }
    }
}

/// Sorted, and without hidden files, such as those that editors and macOS leave behind.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let entries = match listing {
        Ok(entries) => entries,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Vec::new(),
        Err(error) => {
            return Err(Diagnostic::new(format!(
                "can't read the plugin folder {}: {error}",
                folder.display()
            )));
        }
    };
    let visible = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}
