//! Opens scripts when a name may mean one. That is costly, since it may take running them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use drover_value::{Diagnostic, Result};

use super::names::{BUILTIN_PREFIX, LEGACY_PREFIX};
use super::{Catalog, Located, ScriptFile, Shelf, home_of};
use crate::{Package, Plugin};

const MOST_REDIRECTS: usize = 16;

/// The scripts of one shelf.
#[derive(Default)]
pub struct Waiting {
    /// Those in plugin folders, by precedence.
    pub files: Vec<Unopened>,
    /// Those of collections.
    opened: HashSet<PathBuf>,
    /// Why a name means nothing. For a file of filters or tests, it is the file's.
    pub broken: HashMap<String, Diagnostic>,
}

#[derive(Clone)]
pub struct Unopened {
    pub file: ScriptFile,
    /// Why it may hide no bundled plugin.
    pub refusal: Option<Diagnostic>,
    pub comes_last: bool,
}

impl Catalog {
    /// A component of the project's comes first, then its scripts, what is bundled, and collections.
    pub(super) fn search(&self, shelf: Shelf, name: &str) -> Result<Option<Plugin>> {
        let mut name = name.strip_prefix(LEGACY_PREFIX).unwrap_or(name).to_owned();
        let waiting = &mut self.waiting[shelf.index()].lock();
        for _ in 0..MOST_REDIRECTS {
            if !name.contains('.') {
                self.open_own(shelf, Some(&name), waiting);
            }
            let known = || self.names.read()[shelf.index()].find(&name).cloned();
            match (known(), waiting.broken.get(&name).filter(|_| shelf.is_named_by_file())) {
                (Some(plugin), broken) if broken.is_none() || !plugin.package.bundled => {
                    return Ok(Some(plugin));
                }
                (_, Some(cause)) => return Err(cause.clone()),
                _ => {}
            }
            let short = name.strip_prefix(BUILTIN_PREFIX).unwrap_or(&name);
            let located = match (home_of(shelf.kind(), short), &self.scripts) {
                (Some(collection), _) => Located::Redirect(format!("{collection}.{short}")),
                (None, Some(scripts)) if short.contains('.') => scripts.locate(shelf, &name)?,
                _ => return Ok(None),
            };
            match located {
                Located::Redirect(other) => name = other,
                Located::Files(files) => {
                    for file in files.iter().take_while(|_| known().is_none()) {
                        self.open_in_collection(file, &name, waiting)?;
                    }
                    return Ok(known());
                }
            }
        }
        Err(Diagnostic::new(format!("the redirects of the {} '{name}' go round in a circle", shelf.kind())))
    }

    /// Without a name, it opens them all.
    pub(super) fn open_own(&self, shelf: Shelf, name: Option<&str>, waiting: &mut Waiting) {
        let is_wanted =
            |file: &ScriptFile| !shelf.is_named_by_file() || name.is_none_or(|name| name == file.name);
        for Unopened { file, refusal, .. } in
            Vec::from_iter(waiting.files.extract_if(.., |own| is_wanted(&own.file)))
        {
            let taken = self.names.read()[shelf.index()].find(&file.name).map(|other| !other.package.bundled);
            if shelf.is_named_by_file() && (taken == Some(true) || waiting.broken.contains_key(&file.name)) {
                continue;
            }
            let opened = self.open(&file).and_then(|package| {
                match (
                    self.hidden_by(&package).map(drop).or(home_of(shelf.kind(), &file.name).map(drop)),
                    refusal,
                ) {
                    (Some(_), Some(refusal)) => Err(refusal),
                    _ => Ok(package),
                }
            });
            match opened {
                Ok(package) => self.add_package(package, shelf == Shelf::Actions),
                Err(cause) => {
                    if !shelf.is_named_by_file() {
                        (self.warn)(cause.clone().during(format_args!("Skipping {} plugin", shelf.kind())));
                    }
                    waiting.broken.insert(file.name, cause);
                }
            }
        }
    }

    fn open_in_collection(&self, file: &ScriptFile, wanted: &str, waiting: &mut Waiting) -> Result<()> {
        if waiting.opened.contains(&file.path) {
            return Ok(());
        }
        let is_own_file = wanted.rsplit('.').next() == Some(&file.name);
        let package = match self.open(file) {
            Ok(package) => Some(Arc::new(package)),
            Err(cause) if is_own_file => return Err(cause),
            Err(cause) => {
                (self.warn)(cause.during(format_args!("Skipping {} plugin", file.shelf.kind())));
                None
            }
        };
        waiting.opened.insert(file.path.clone());
        for package in package.iter() {
            for (position, (kind, names)) in package.names().into_iter().enumerate() {
                let plugin = Plugin::new(package, kind, names[0], position);
                self.names.write()[file.shelf.index()].add_in_full(plugin.full_name().to_string(), &plugin);
            }
        }
        Ok(())
    }

    fn open(&self, file: &ScriptFile) -> Result<Package> {
        let scripts = self.scripts.as_ref().ok_or_else(|| Diagnostic::new("this command runs no scripts"));
        let package = scripts.and_then(|scripts| scripts.open(file));
        package.map_err(|cause| cause.during(format_args!("can't load {}", file.path.display())))
    }
}
