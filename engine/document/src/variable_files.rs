//! Which files hold the variables of a group, a host or a role.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use drover_value::{Diagnostic, Result};

/// Only the first that exists is used.
const SUFFIXES: [&str; 4] = ["", ".yml", ".yaml", ".json"];

/// `name`, `name.yml`, `name.yaml` or `name.json`, or else the files in and below a folder of that
/// name, in the order in which they are loaded.
pub fn find_variable_files(folder: &Path, name: &str) -> Result<Vec<PathBuf>> {
    files_of_first(SUFFIXES.iter().map(|suffix| folder.join(format!("{name}{suffix}"))))
}

/// A folder that is listed once, so that asking for a name that it lacks costs no system call.
pub struct VariableFolder {
    path: PathBuf,
    names: HashSet<OsString>,
}

impl VariableFolder {
    /// A folder that doesn't exist is empty.
    pub fn list(path: PathBuf) -> Result<Self> {
        Ok(Self { names: list(&path)?.into_iter().collect(), path })
    }

    /// What [`find_variable_files`] finds, but never outside the folder.
    pub fn find(&self, name: &str) -> Result<Vec<PathBuf>> {
        if self.names.is_empty() || name.split('/').any(|part| matches!(part, "" | "..")) {
            return Ok(Vec::new());
        } else if name.contains('/') {
            return find_variable_files(&self.path, name);
        }
        let names = SUFFIXES.iter().map(|suffix| OsString::from(format!("{name}{suffix}")));
        files_of_first(names.filter(|name| self.names.contains(name)).map(|name| self.path.join(name)))
    }
}

fn files_of_first(mut candidates: impl Iterator<Item = PathBuf>) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    match candidates.find(|path| path.exists()) {
        Some(folder) if folder.is_dir() => walk(&folder, &mut Vec::new(), &mut files)?,
        file => files.extend(file),
    }
    Ok(files)
}

fn walk(folder: &Path, ancestors: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    let real = folder.canonicalize().map_err(|error| unreadable(folder, &error))?;
    if ancestors.contains(&real) {
        return Err(Diagnostic::new(format!("'{}' links back to a folder that holds it", folder.display())));
    }
    ancestors.push(real);
    let mut names = list(folder)?;
    names.sort();
    for name in names {
        let path = folder.join(&name);
        let name = name.to_string_lossy();
        let suffix = name.rfind('.').map_or("", |at| &name[at..]);
        if name.starts_with('.') || name.ends_with('~') {
            continue;
        } else if suffix.is_empty() && path.is_dir() {
            walk(&path, ancestors, files)?;
        } else if SUFFIXES.contains(&suffix) && path.is_file() {
            files.push(path);
        }
    }
    ancestors.pop();
    Ok(())
}

fn list(folder: &Path) -> Result<Vec<OsString>> {
    let names = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    match names {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        names => names.map_err(|error| unreadable(folder, &error)),
    }
}

fn unreadable(folder: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("could not list '{}': {error}", folder.display()))
}
