//! The pure-Python libraries on `python_path`. Each goes whole, since it may hold data or import by name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use drover_grants::is_name;
use drover_plugin::Sources;
use drover_value::{Diagnostic, Result};

use crate::gathering::{MOST_BYTES, package_of, read};
use crate::imports::imports;

/// The runtime has its own of these.
const BUILT_IN: [&str; 8] =
    ["ansible", "ansible_collections", "distro", "jinja2", "markupsafe", "packaging", "six", "yaml"];
const DEEPEST: usize = 32;

pub fn add(mut sources: Sources, wanted: &BTreeSet<String>, folders: &[PathBuf]) -> Result<Sources> {
    let mut seen = BTreeSet::from(BUILT_IN.map(String::from));
    let (mut pending, mut size) = (Vec::from_iter(wanted.iter().cloned()), 0);
    while let Some(library) = pending.pop() {
        if !is_name(&library) || !seen.insert(library.clone()) {
            continue;
        }
        let names = [library.clone(), format!("{library}.py")];
        let mut places =
            folders.iter().flat_map(|folder| names.iter().map(move |name| (folder.join(name), name)));
        let Some((path, name)) = places.find(|(path, _)| path.exists()) else { continue };
        let files = files(&path, name);
        if !files.iter().any(|(name, _)| name.ends_with(".py")) {
            continue;
        }
        for (name, path) in files {
            // The runtime can't load a native extension, and needs only to know that it is one.
            let bytes = if name.ends_with(".so") { Vec::new() } else { read(&path)? };
            size += bytes.len() as u64;
            if size > MOST_BYTES {
                let cause = format!("its libraries, such as '{library}', are over {} MiB", MOST_BYTES >> 20);
                return Err(Diagnostic::new(cause).hint("keep only what plugins need on python_path"));
            }
            if name.ends_with(".py") {
                let imported = imports(&bytes, &package_of(&name));
                pending.extend(imported.iter().filter_map(|name| name.split('.').next()).map(String::from));
            }
            sources.files.entry(name).or_insert(bytes.into());
        }
    }
    Ok(sources)
}

/// All that is at or below a path, each under a name that starts with this one.
pub fn files(path: &Path, name: &str) -> Vec<(String, PathBuf)> {
    if path.is_file() {
        return vec![(name.to_owned(), path.to_owned())];
    }
    let entries =
        path.read_dir().into_iter().flatten().flatten().filter(|_| name.matches('/').count() < DEEPEST);
    let entries =
        entries.filter(|entry| !["__pycache__", "tests"].iter().any(|useless| entry.file_name() == *useless));
    entries
        .flat_map(|entry| files(&entry.path(), &format!("{name}/{}", entry.file_name().to_string_lossy())))
        .collect()
}
