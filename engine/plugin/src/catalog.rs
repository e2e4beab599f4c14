//! Which plugin a name means.

mod moved;
mod names;
mod opening;
mod scripts;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use drover_value::{Diagnostic, Result, Warn};
use parking_lot::{Mutex, RwLock};

use crate::{Kind, Package, Plugin};
pub use moved::home_of;
use names::Names;
use opening::{Unopened, Waiting};
pub use scripts::{Bounded, Located, ScriptFile, Scripts, Shelf};

/// ansible-runner puts it on the path of every job. It patches Ansible's insides, so the bundled one stands in.
const RUNNERS_CALLBACK: &str = "awx_display.py";

type MayHide<'a> = &'a dyn Fn(&str) -> Result<()>;

/// The bundled plugins, and those in the folders added so far. Roles add theirs during a run.
pub struct Catalog {
    /// These three have an item for each shelf.
    names: RwLock<[Names; Shelf::COUNT]>,
    waiting: [Mutex<Waiting>; Shelf::COUNT],
    /// What each name was found to mean, since a folder was last added.
    answers: RwLock<[HashMap<String, Result<Option<Plugin>>>; Shelf::COUNT]>,
    /// Held while a folder is read, so that whoever adds it again waits until its plugins are there.
    folders: Mutex<HashSet<(Shelf, PathBuf)>>,
    /// Whether those folders may have filters or tests. It spares most runs a search for each of Jinja's.
    may_have_filters: AtomicBool,
    scripts: Option<Box<dyn Scripts>>,
    warn: Warn,
}

impl Catalog {
    pub fn new(bundled: Vec<Package>, warn: Warn) -> Self {
        let (names, waiting, answers, folders, may_have_filters, scripts) = Default::default();
        let catalog = Self { names, waiting, answers, folders, may_have_filters, scripts, warn };
        bundled.into_iter().for_each(|package| catalog.add_package(package, false));
        catalog
    }

    pub fn with_scripts(self, scripts: impl Scripts + 'static) -> Self {
        Self { scripts: Some(Box::new(scripts)), ..self }
    }

    /// Names that the engine answers to itself. To take one is to hide a bundled plugin.
    pub fn with_built_in(mut self, kind: Kind, names: impl Iterator<Item = &'static str>) -> Self {
        self.names.get_mut()[kind as usize].built_in.extend(names);
        self
    }

    /// Adds the `*.wasm` packages in a folder, which may be missing or added already. Each brings all
    /// its plugins; `shelf` is what the folder's other files are to Ansible. As there, those of playbooks
    /// and roles come before them, even if they are added later.
    pub fn add_folder(&self, shelf: Shelf, folder: &Path) -> Result<()> {
        self.add_checked(shelf, folder, true, &None, &|_| Ok(()))
    }

    fn add_checked(
        &self,
        shelf: Shelf,
        folder: &Path,
        comes_last: bool,
        bounded: &Option<Bounded>,
        may_hide: MayHide,
    ) -> Result<()> {
        let mut folders = self.folders.lock();
        let key = (shelf, folder.to_owned());
        if folders.contains(&key) {
            return Ok(());
        }
        let paths = files(folder, shelf == Shelf::Of(Kind::Module))?;
        for path in &paths {
            if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wasm")) {
                let package = Package::read(path)?;
                if let Some((kind, name)) = self.hidden_by(&package) {
                    may_hide(&format!("the bundled {kind} '{name}' with {}", path.display()))?;
                }
                let has_filters =
                    package.names().iter().any(|(kind, _)| !Shelf::Of(*kind).is_named_by_file());
                self.may_have_filters.fetch_or(has_filters, Ordering::Relaxed);
                self.add_package(package, false);
            } else if shelf == Shelf::Of(Kind::Callback) && path.ends_with(RUNNERS_CALLBACK) {
                continue;
            } else if let Some(file) = ScriptFile::at(shelf, path, None) {
                self.may_have_filters.fetch_or(!shelf.is_named_by_file(), Ordering::Relaxed);
                let refusal = may_hide(&format!("a bundled {} with {}", shelf.kind(), path.display())).err();
                let files = &mut self.waiting[shelf.index()].lock().files;
                let place = files.partition_point(|other| other.comes_last <= comes_last);
                files.insert(
                    place,
                    Unopened { file: ScriptFile { bounded: bounded.clone(), ..file }, refusal, comes_last },
                );
            }
        }
        if !paths.is_empty() {
            *self.answers.write() = Default::default();
        }
        folders.insert(key);
        Ok(())
    }

    /// Adds the plugin folders of a playbook's folder.
    pub fn add_project(&self, folder: &Path) -> Result<()> {
        self.add_role(folder, None, &|_| Ok(()))
    }

    /// A plugin that hides a bundled one acts in every task of the run, so `may_hide` can refuse it.
    pub fn add_role(&self, folder: &Path, bounded: Option<Bounded>, may_hide: MayHide) -> Result<()> {
        self.scripts.iter().try_for_each(|scripts| scripts.enter(folder, bounded.is_some()))?;
        for kind in Kind::ALL {
            self.add_checked(Shelf::Of(kind), &folder.join(kind.folder()), false, &bounded, may_hide)?;
        }
        self.add_checked(Shelf::Actions, &folder.join("action_plugins"), false, &bounded, may_hide)
    }

    /// Every folder that has been looked in, whether or not it exists.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.lock().iter().map(|(_, folder)| folder.clone()).collect()
    }

    /// Where it finds nothing, [`unknown`](Self::unknown) says why.
    pub fn find(&self, kind: Kind, name: &str) -> Option<Plugin> {
        self.resolve(kind, name).ok()?
    }

    /// Whether a name means a filter or test from a folder, and not a bundled one.
    pub fn has_own(&self, kind: Kind, name: &str) -> bool {
        self.may_have_filters.load(Ordering::Relaxed)
            && self.find(kind, name).is_some_and(|plugin| !plugin.package.bundled)
    }

    /// For a controller half. An action plugin is found only where no module has its name.
    pub fn find_for_action(&self, name: &str) -> Option<Plugin> {
        self.answer(Shelf::Of(Kind::Module), name).ok()?.or_else(|| self.find(Kind::Module, name))
    }

    /// The error is for a name whose collection or file can't be used.
    pub fn resolve(&self, kind: Kind, name: &str) -> Result<Option<Plugin>> {
        let found = self.answer(Shelf::Of(kind), name)?;
        // An action plugin outranks a module of its name, but for a component that has taken the place of both.
        let is_ported = |plugin: &Plugin| plugin.package.script.is_none() && !plugin.package.bundled;
        if kind != Kind::Module || found.as_ref().is_some_and(is_ported) {
            return Ok(found);
        }
        let action = self.answer(Shelf::Actions, name)?;
        let may_outrank = |action: &Plugin| match (&found, action.package.bounded()) {
            (None, _) => true,
            (Some(module), Some(role)) => {
                module.package.bounded().is_some_and(|own| own.folder == role.folder)
            }
            (Some(module), None) => !module.package.bundled || action.package.collection().is_none(),
        };
        Ok(action.filter(may_outrank).or(found))
    }

    fn answer(&self, shelf: Shelf, name: &str) -> Result<Option<Plugin>> {
        if let Some(known) = self.answers.read()[shelf.index()].get(name) {
            return known.clone();
        }
        // No folder may come between the search and its record.
        let _folders = self.folders.lock();
        let found = self.search(shelf, name);
        self.answers.write()[shelf.index()].insert(name.to_owned(), found.clone());
        found
    }

    /// Every plugin of a kind that some name means, by full name. Of collections, only those in use.
    pub fn all(&self, kind: Kind) -> Vec<Plugin> {
        self.open_own(Shelf::Of(kind), None, &mut self.waiting[kind as usize].lock());
        let names = self.names.read();
        let by_name = names[kind as usize].plugins().map(|plugin| (plugin.full_name(), plugin.clone()));
        BTreeMap::from_iter(by_name).into_values().collect()
    }

    /// The callbacks that run unasked, as Ansible's do unless they say otherwise. Those that a role
    /// under a ceiling has brought are left out.
    pub fn automatic_callbacks(&self) -> Vec<Plugin> {
        let waiting = self.waiting[Kind::Callback as usize].lock().files.clone();
        let load = |Unopened { file, .. }: &Unopened| {
            let found = self.resolve(Kind::Callback, &file.name);
            found.map_err(|cause| (self.warn)(cause.during("Skipping a callback"))).ok()?
        };
        let plugins = waiting.iter().filter(|unopened| unopened.refusal.is_none()).filter_map(load);
        plugins.filter(|plugin| plugin.declaration().automatic).collect()
    }

    /// The error for a name that [`find`](Self::find) doesn't find.
    pub fn unknown(&self, kind: Kind, name: &str) -> Diagnostic {
        if let Err(cause) = self.resolve(kind, name) {
            return cause;
        }
        let unknown = self.names.read()[kind as usize].unknown(kind, name);
        match home_of(kind, name) {
            Some(collection) => unknown.hint(format!("it is in {collection}: install that collection")),
            None => unknown,
        }
    }

    fn hidden_by<'a>(&self, package: &'a Package) -> Option<(Kind, &'a str)> {
        let mut all = package
            .names()
            .into_iter()
            .flat_map(|(kind, names)| names.into_iter().map(move |name| (kind, name)));
        all.find(|(kind, name)| self.names.read()[*kind as usize].is_bundled(name))
    }

    fn add_package(&self, package: Package, is_action: bool) {
        let package = Arc::new(package);
        let mut hidden = Vec::new();
        let mut names = self.names.write();
        for (position, (kind, spellings)) in package.names().into_iter().enumerate() {
            let plugin = Plugin::new(&package, kind, spellings[0], position);
            let shelf = if is_action { Shelf::Actions } else { Shelf::Of(kind) };
            for name in spellings {
                if names[shelf.index()].add(name, &plugin) && names[kind as usize].is_bundled(name) {
                    hidden.push((kind, name));
                }
            }
        }
        drop(names);
        let Some(path) = package.path.as_deref().filter(|_| !package.bundled).map(Path::display) else {
            return;
        };
        for (kind, name) in hidden {
            let warning = Diagnostic::new(format!("the {kind} '{name}' in {path} hides the bundled one"));
            (self.warn)(warning.hint(format!("'ansible.builtin.{name}' still means the bundled {kind}")));
        }
    }
}

/// Sorted, and without hidden files, such as those that editors and macOS leave behind. Ansible looks for
/// modules in the folders below too.
fn files(folder: &Path, is_deep: bool) -> Result<Vec<PathBuf>> {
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
    paths.sort_by_cached_key(|path| {
        (path.with_extension(""), path.extension() != Some("py".as_ref()), path.clone())
    });
    for below in paths.clone().iter().filter(|path| is_deep && path.is_dir()) {
        paths.extend(files(below, !below.is_symlink())?);
    }
    Ok(paths)
}
