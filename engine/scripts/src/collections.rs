//! Installed collections: where their plugins are, and what `meta/runtime.yml` redirects.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::Loader;
use drover_plugin::{Kind, Located, ScriptFile, Shelf};
use drover_value::{Author, Diagnostic, Map, Result, Value};
use parking_lot::Mutex;

pub struct Collections {
    search_path: Vec<PathBuf>,
    /// Each collection's `plugin_routing`.
    routing: Mutex<HashMap<PathBuf, Map>>,
}

/// `namespace.collection.rest`, as its collection and the rest.
pub fn split_name(name: &str) -> Option<(&str, &str)> {
    let (at, _) = name.match_indices('.').nth(1).filter(|_| !name.contains('/'))?;
    Some((&name[..at], &name[at + 1..])).filter(|_| !name.split('.').any(str::is_empty))
}

/// The folder of the collection's first installation on a search path.
pub fn find_collection(search_path: &[PathBuf], collection: &str) -> Option<PathBuf> {
    let below = |root: &PathBuf| match root.ends_with("ansible_collections") {
        true => root.join(collection.replace('.', "/")),
        false => root.join("ansible_collections").join(collection.replace('.', "/")),
    };
    search_path.iter().map(below).find(|folder| folder.is_dir())
}

/// Its folder under `plugins/`, and its table in the routing.
pub(crate) fn folder_of(shelf: Shelf) -> String {
    match shelf {
        Shelf::Actions => "action".into(),
        Shelf::Of(Kind::Module) => "modules".into(),
        Shelf::Of(kind) => kind.to_string(),
    }
}

/// One table of a collection's `meta/runtime.yml`. Either may be missing.
pub fn runtime_table(folder: &Path, name: &str) -> Result<Map> {
    let file = folder.join("meta/runtime.yml");
    let load = || Loader::new(Arc::new(drop)).load_mapping(&file, &Author::Operator);
    let runtime = file.exists().then(load).transpose()?.unwrap_or_default();
    Ok(runtime.get(name).and_then(Value::as_map).cloned().unwrap_or_default())
}

impl Collections {
    pub fn new(search_path: Vec<PathBuf>) -> Self {
        Self { search_path, routing: Mutex::default() }
    }

    pub fn folder(&self, collection: &str) -> Option<PathBuf> {
        find_collection(&self.search_path, collection)
    }

    /// One key of what the routing says of a name in one of its tables.
    pub fn route(&self, folder: &Path, table: &str, name: &str, key: &str) -> Result<Option<Value>> {
        let mut known = self.routing.lock();
        if !known.contains_key(folder) {
            known.insert(folder.to_owned(), runtime_table(folder, "plugin_routing")?);
        }
        let entry = || known[folder].get(table)?.as_map()?.get(name)?.as_map()?.get(key).cloned();
        Ok(entry())
    }

    pub fn locate(&self, shelf: Shelf, name: &str) -> Result<Located> {
        let found = split_name(name)
            .and_then(|(collection, rest)| Some((collection, rest, self.folder(collection)?)));
        let Some((collection, rest, folder)) = found else { return Ok(Located::Files(Vec::new())) };
        let table = folder_of(shelf);
        if let Some(tombstone) = self.route(&folder, &table, rest, "tombstone")? {
            let advice = tombstone.as_map().and_then(|tombstone| tombstone.get("warning_text"));
            let cause = Diagnostic::new(format!("The '{name}' {} has been removed.", shelf.kind()));
            return Err(Diagnostic { hint: advice.map(Value::to_string), ..cause });
        }
        let mut redirect = self.route(&folder, &table, rest, "redirect")?;
        if shelf == Shelf::Actions {
            for key in ["action_plugin", "redirect"] {
                let named = self.route(&folder, "modules", rest, key)?;
                redirect = redirect.or(named.filter(|other| other.as_str() != Some(name)));
            }
        }
        if let Some(other) = redirect.map(|other| other.to_string()) {
            return Ok(Located::Redirect(if other.contains('.') {
                other
            } else {
                format!("{collection}.{other}")
            }));
        }
        let (below, short) = rest.rsplit_once('.').unwrap_or(("", rest));
        let home = name.strip_suffix(short).unwrap_or(name).trim_end_matches('.');
        Ok(Located::Files(candidates(
            shelf,
            &folder.join("plugins").join(table).join(below.replace('.', "/")),
            home,
            short,
        )))
    }
}

/// A filter or test may be in any file, but most likely in one that has its name.
fn candidates(shelf: Shelf, folder: &Path, home: &str, name: &str) -> Vec<ScriptFile> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let paths =
        paths.filter(|path| !shelf.is_named_by_file() || path.file_stem().is_some_and(|stem| stem == name));
    let mut files = Vec::from_iter(paths.filter_map(|path| ScriptFile::at(shelf, &path, Some(home))));
    files.sort_by_cached_key(|file| {
        let mentions = || std::fs::read_to_string(&file.path).is_ok_and(|text| text.contains(name));
        let is_python = file.path.extension().is_some_and(|ending| ending == "py");
        (file.name != name, !is_python, file.name != name && !mentions(), file.path.clone())
    });
    files
}
