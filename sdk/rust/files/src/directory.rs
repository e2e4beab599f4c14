//! Making, listing and removing directories.

use drover_sdk::fs::{self, FileKind, Links};
use drover_sdk::{ErrorKind, Result, error};

use crate::diff::Differences;
use crate::{Attributes, Mode, path};

/// The directories that are missing on the way to `directory` and that one, outermost first.
pub fn missing(directory: &str) -> Result<Vec<&str>> {
    let mut missing = Vec::new();
    let mut next = directory.trim_end_matches('/');
    while !next.is_empty() && fs::find(next, Links::Follow)?.is_none() {
        missing.insert(0, next);
        next = path::parent(next);
    }
    Ok(missing)
}

/// Makes a directory and those above it. The ones that this makes get the attributes.
pub fn create_all(directory: &str, attributes: &Attributes) -> Result<Differences> {
    let mut differences = Differences::default();
    let missing = missing(directory)?;
    if !missing.is_empty() {
        attributes.check()?;
    }
    // Nobody may get in, or put something there, before the mode that keeps them out is set.
    let mode = attributes.mode.as_ref().map(Mode::parse).transpose()?;
    let is_private = mode.is_some_and(|mode| mode.apply(0o777, true, 0) & 0o077 == 0);
    for directory in missing {
        match fs::create_directory(directory, if is_private { 0o700 } else { 0o777 }) {
            Ok(()) => drop(attributes.ensure(directory, false, &mut differences)?),
            // Hosts that share a file system race to make the same parents.
            Err(error) if error.kind == ErrorKind::AlreadyExists && is_directory(directory) => {}
            Err(error) => {
                return Err(error!("There was an issue creating {directory} as requested: {error}"));
            }
        }
    }
    Ok(differences)
}

/// Whether it is a directory, or a link to one.
pub fn is_directory(path: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok_and(|metadata| metadata.is_directory())
}

/// Visits all that is below a directory, each directory before what it holds. Links aren't followed.
pub fn walk(directory: &str, visit: &mut dyn FnMut(&str, FileKind) -> Result<()>) -> Result<()> {
    let mut entries = fs::list_directory(directory)?;
    entries.sort_by(|one, other| one.name.cmp(&other.name));
    for entry in entries {
        let path = path::join(directory, &entry.name);
        visit(&path, entry.kind)?;
        if entry.kind == FileKind::Directory {
            walk(&path, visit)?;
        }
    }
    Ok(())
}

/// Removes a directory with all that it holds. Links in it are removed, never followed.
pub fn remove_all(directory: &str) -> Result<()> {
    for entry in fs::list_directory(directory)? {
        let path = path::join(directory, &entry.name);
        if entry.kind == FileKind::Directory {
            remove_all(&path)?;
        } else if let Err(error) = fs::remove_file(&path)
            && !error.is_not_found()
        {
            return Err(error.into());
        }
    }
    Ok(fs::remove_directory(directory)?)
}
