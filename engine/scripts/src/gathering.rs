//! A plugin's own files: itself, and what it imports from `module_utils`, from collections and from beside it.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use drover_grants::{is_name, real_path};
use drover_plugin::{Kind, ScriptFile, Shelf, Sources};
use drover_value::{Diagnostic, Result};
use sha2::{Digest, Sha256};

use crate::collections::{Collections, folder_of, split_name};
use crate::imports::imports;
use crate::libraries;

/// For one file, and for all that a plugin brings.
pub const MOST_BYTES: u64 = 256 << 20;

const SUB_PLUGINS: &str = "sub_plugins";

pub struct Gathered {
    pub sources: Sources,
    /// The other top-level names that it imports.
    pub libraries: BTreeSet<String>,
}

struct Search<'a> {
    module_utils: &'a [PathBuf],
    collections: &'a Collections,
    /// Plugins put their own folder on `sys.path` to import their neighbours.
    beside: Option<&'a Path>,
    /// The folder of the role under a ceiling that has the plugin.
    bounded: Option<&'a Path>,
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let cannot = |error| Diagnostic::new(format!("can't read {}: {error}", path.display()));
    if path.metadata().map_err(cannot)?.len() > MOST_BYTES {
        return Err(Diagnostic::new(format!("{} is over {} MiB", path.display(), MOST_BYTES >> 20)));
    }
    std::fs::read(path).map_err(cannot)
}

/// A plugin can read its sources, so a stranger's link must not make one of any file that it likes.
pub fn read_within(path: &Path, home: Option<&Path>) -> Result<Vec<u8>> {
    let is_inside = |home: &Path| {
        real_path(path).ok().zip(real_path(home).ok()).is_some_and(|(path, home)| path.starts_with(home))
    };
    match home.filter(|home| !is_inside(home)) {
        Some(home) => {
            Err(Diagnostic::new(format!("{} is a link that leads out of {}", path.display(), home.display()))
                .hint("put a copy of the file in its place"))
        }
        None => read(path),
    }
}

/// The dotted name of the package that a file of the sources is in.
pub fn package_of(name: &str) -> String {
    name.rsplit_once('/').map_or("", |(folder, _)| folder).replace('/', ".")
}

impl Gathered {
    pub fn program(file: &ScriptFile, bytes: Vec<u8>) -> Self {
        Self::of(file.path.file_name().unwrap_or_default().to_string_lossy().into_owned(), file, bytes)
    }

    fn of(entry: String, file: &ScriptFile, bytes: Vec<u8>) -> Self {
        let files = [(entry.clone(), bytes.into())].into();
        Self { sources: Sources { entry, path: file.path.clone().into(), files }, libraries: BTreeSet::new() }
    }

    pub fn python(
        file: &ScriptFile,
        bytes: Vec<u8>,
        module_utils: &[PathBuf],
        collections: &Collections,
    ) -> Result<Self> {
        let folder = match &file.collection {
            Some(home) => {
                let (collection, below) = split_name(home).unwrap_or((home, ""));
                format!("ansible_collections.{collection}.plugins.{}.{below}", folder_of(file.shelf))
            }
            None => "ansible.legacy".into(),
        };
        let entry = format!("{}/{}.py", folder.trim_end_matches('.').replace('.', "/"), file.name);
        let has_neighbours = file.collection.is_none() && file.shelf != Shelf::Of(Kind::Module);
        let bounded = file.bounded.as_ref().map(|role| &*role.folder);
        let search = Search {
            bounded,
            module_utils,
            collections,
            beside: file.path.parent().filter(|_| has_neighbours),
        };
        let mut pending = search.needs(&entry, &bytes);
        pending.extend([package_of(&entry)].into_iter().chain(fragments(&bytes, file.shelf)));
        let (mut gathered, mut seen) = (Self::of(entry, file, bytes), HashSet::new());
        while let Some(name) = pending.pop() {
            if !name.split('.').all(is_name) || !seen.insert(name.clone()) {
                continue;
            }
            pending.extend(name.rsplit_once('.').map(|(parent, _)| parent.to_owned()));
            match search.find(&name)? {
                Some((place, bytes)) => {
                    pending.extend(search.needs(&place, &bytes));
                    gathered.sources.files.entry(place).or_insert(bytes.into());
                }
                None => gathered.libraries.extend((!name.contains('.')).then_some(name)),
            }
        }
        Ok(gathered)
    }

    /// For a file that imports nothing of its own, this is what `sha256sum` prints.
    pub fn digest(&self) -> String {
        let Sources { entry, files, .. } = &self.sources;
        let others = files.iter().filter(|(name, _)| *name != entry);
        let lines = String::from_iter(
            others.map(|(name, bytes)| format!("{} {name}\n", hex::encode(Sha256::digest(bytes)))),
        );
        let own = Sha256::digest(&files[entry]);
        // No Python file has a NUL, so neither form can pass for the other.
        hex::encode(if lines.is_empty() {
            own
        } else {
            Sha256::new_with_prefix([0]).chain_update(own).chain_update(lines).finalize()
        })
    }
}

/// The options of a lookup or callback may be in its collection's `doc_fragments`.
fn fragments(source: &[u8], shelf: Shelf) -> Vec<String> {
    let text = String::from_utf8_lossy(source);
    let listed = text.split_once("extends_documentation_fragment").map_or("", |(_, rest)| rest);
    let words = listed.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
    let names = words.filter(|_| shelf.is_named_by_file()).filter_map(split_name);
    names
        .map(|(collection, rest)| format!("ansible_collections.{collection}.plugins.doc_fragments.{rest}"))
        .collect()
}

impl Search<'_> {
    /// Collections import their `sub_plugins` by a name that the task gives, so a file that mentions them gets all.
    fn needs(&self, place: &str, source: &[u8]) -> Vec<String> {
        let package = package_of(place);
        let mut names = imports(source, &package);
        let collection =
            package.strip_prefix("ansible_collections.").and_then(split_name).map(|(name, _)| name);
        let wants_all = |_: &&str| String::from_utf8_lossy(source).contains(SUB_PLUGINS);
        if let Some((collection, folder)) =
            collection.filter(wants_all).and_then(|name| Some((name, self.collections.folder(name)?)))
        {
            let root = format!("ansible_collections.{collection}.plugins.{SUB_PLUGINS}");
            let found = libraries::files(&folder.join("plugins").join(SUB_PLUGINS), &root);
            names.extend(
                found.iter().filter_map(|(name, _)| Some(name.strip_suffix(".py")?.replace('/', "."))),
            );
        }
        names
    }

    /// Its name among the sources, and its text.
    fn find(&self, name: &str) -> Result<Option<(String, Vec<u8>)>> {
        let (roots, rest) = if let Some(rest) = name.strip_prefix("ansible.module_utils.") {
            (self.module_utils.to_vec(), rest)
        } else if let Some((collection, rest)) =
            name.strip_prefix("ansible_collections.").and_then(split_name)
        {
            let Some(folder) = self.collections.folder(collection) else { return Ok(None) };
            if let Some(alias) = self.alias(&folder, rest)? {
                return Ok(Some((format!("{}.py", name.replace('.', "/")), alias.into())));
            }
            (vec![folder], rest)
        } else {
            (Vec::from_iter(self.beside.map(Path::to_owned)), name)
        };
        for (root, ending) in
            roots.iter().flat_map(|root| ["/__init__.py", ".py"].map(|ending| (root, ending)))
        {
            let path = root.join(rest.replace('.', "/") + ending);
            if path.is_file() {
                let collection = name.starts_with("ansible_collections.").then_some(root.as_path());
                let home = collection.or(self.bounded.filter(|role| root.starts_with(role)));
                return Ok(Some((name.replace('.', "/") + ending, read_within(&path, home)?)));
            }
        }
        Ok(None)
    }

    /// A module that stands for the one that the routing names in its place.
    fn alias(&self, folder: &Path, name: &str) -> Result<Option<String>> {
        let Some(short) = name.strip_prefix("plugins.module_utils.") else { return Ok(None) };
        let other =
            self.collections.route(folder, "module_utils", short, "redirect")?.map(|other| other.to_string());
        Ok(other.filter(|other| other.split('.').all(is_name)).map(|other| {
            let full = match split_name(&other).filter(|_| !other.starts_with("ansible_collections.")) {
                Some((collection, rest)) => {
                    format!("ansible_collections.{collection}.plugins.module_utils.{rest}")
                }
                None => other,
            };
            format!("import sys\nimport {full} as module\nsys.modules[__name__] = module\n")
        }))
    }
}
