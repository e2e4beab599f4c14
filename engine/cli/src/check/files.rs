//! The files of a repository, and which of them are playbooks and roles.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::Loader;
use drover_template::short_name;
use drover_value::{Author, Diagnostic, Result, Value};

/// Installed things, of which only what the repository uses counts.
const NOT_ITS_OWN: [&str; 3] = ["ansible_collections", "node_modules", "site-packages"];
const MOST_FILES: usize = 500_000;

pub struct Repository {
    pub root: PathBuf,
    /// For a single playbook, that and the variables beside it.
    pub files: Vec<PathBuf>,
    pub playbooks: Vec<PathBuf>,
    pub roles: Vec<PathBuf>,
}

impl Repository {
    pub fn read(path: &Path) -> Result<Self> {
        let found = path
            .metadata()
            .map_err(|error| Diagnostic::new(format!("can't read {}: {error}", path.display())))?;
        if !found.is_dir() {
            let (root, playbooks) = (path.with_file_name(""), vec![path.to_owned()]);
            let beside = ["group_vars", "host_vars", "templates", "vars"].map(|name| below(&root.join(name)));
            let files =
                [playbooks.clone(), beside.into_iter().collect::<Result<Vec<_>>>()?.concat()].concat();
            return Ok(Self { root, files, playbooks, roles: Vec::new() });
        }
        let files = below(path)?;
        let loader = Loader::new(Arc::new(drop));
        let yaml = || files.iter().filter(|file| is_yaml(file));
        let playbooks = yaml()
            .filter(|file| !is_in(file, path, "files") && is_playbook(file, &loader))
            .cloned()
            .collect();
        let entry_points = yaml().filter(|file| file.with_extension("").ends_with("tasks/main"));
        let roles = entry_points.filter_map(|file| Some(file.ancestors().nth(2)?.to_owned())).collect();
        Ok(Self { root: path.to_owned(), files, playbooks, roles })
    }

    /// The folders whose `collections` count.
    pub fn projects(&self) -> Vec<PathBuf> {
        let folders = BTreeSet::from_iter(self.playbooks.iter().map(|playbook| playbook.with_file_name("")));
        let others =
            folders.into_iter().filter(|folder| *folder != self.root && folder.join("collections").is_dir());
        [self.root.clone()].into_iter().chain(others).collect()
    }
}

/// Sorted, without what is hidden. Links to folders are not followed.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = folders.pop() {
        for entry in next.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            match entry.file_type() {
                _ if name.as_encoded_bytes().starts_with(b".")
                    || NOT_ITS_OWN.iter().any(|other| name == *other) => {}
                Ok(kind) if kind.is_dir() => folders.push(path),
                _ => files.extend(path.is_file().then_some(path)),
            }
        }
        if files.len() > MOST_FILES {
            return Err(Diagnostic::new(format!("{} has over {MOST_FILES} files", folder.display()))
                .hint("name a folder within it"));
        }
    }
    files.sort();
    Ok(files)
}

pub fn is_yaml(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("yml") || ending.eq_ignore_ascii_case("yaml"))
}

/// Whether a folder between `top` and the file has that name.
pub fn is_in(file: &Path, top: &Path, name: &str) -> bool {
    file.strip_prefix(top)
        .unwrap_or(file)
        .parent()
        .is_some_and(|folders| folders.iter().any(|folder| folder == name))
}

/// One that doesn't parse counts if it has the look of one, so that its fault is reported.
pub fn is_playbook(file: &Path, loader: &Loader) -> bool {
    let is_play = |entry: &Value| {
        let keys = entry.as_map().into_iter().flat_map(|entry| entry.keys());
        keys.filter_map(Value::as_str).any(|key| matches!(short_name(key), "hosts" | "import_playbook"))
    };
    let Ok(source) = loader.read_source(file, &Author::Operator) else { return false };
    match loader.parse(&source) {
        Ok(document) => document.as_list().is_some_and(|entries| entries.iter().any(is_play)),
        Err(_) => source
            .source
            .text
            .lines()
            .any(|line| line.starts_with("- hosts:") || line.starts_with("  hosts:")),
    }
}
