//! From the path that a guest names to the one that the system is given.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use drover_value::{Diagnostic, Result};
use rustix::io::Errno;

use crate::host::Host;
use crate::os_string;
use crate::world::{Interface, World};

/// As many as Linux follows in one path.
const MOST_LINKS: usize = 40;
const LONGEST_PATH: usize = libc::PATH_MAX as usize;

/// What a guest means to do with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Learn whether it exists, and what it is.
    Look,
    Read,
    Change,
}

impl Host {
    /// The gate for files. A relative path starts from the call's directory.
    pub(in crate::host) fn path(&self, path: &str, intent: Intent) -> Result<PathBuf> {
        let path = PathBuf::from(os_string::decode(path));
        match &self.files.directory {
            // An empty path names nothing, and must not come to mean the directory.
            Some(directory) if !path.as_os_str().is_empty() => self.admit(directory.join(path), intent),
            _ => self.admit(path, intent),
        }
    }

    /// The deciding half of [`path`](Self::path), for a path that the host already holds.
    pub(in crate::host) fn admit(&self, path: PathBuf, intent: Intent) -> Result<PathBuf> {
        self.permit(Interface::Fs)?;
        if intent == Intent::Change && self.world == World::Filter {
            let message = format!("filters and tests may not change files, such as '{}'", path.display());
            return Err(Diagnostic::new(message).hint("a lookup or a module may"));
        }
        Ok(path)
    }

    pub(in crate::host) fn working_directory(&self) -> Option<&Path> {
        self.files.directory.as_deref()
    }
}

/// Resolves every link, as Python's `realpath` does: what is missing or loops is kept as written.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    if path.as_os_str().len() > LONGEST_PATH {
        return Err(Errno::NAMETOOLONG.into());
    }
    let mut pending = parts_backwards(&std::path::absolute(path)?);
    let mut resolved = PathBuf::new();
    let mut followed = Vec::new();
    while let Some(part) = pending.pop() {
        if part == ".." {
            resolved.pop();
        } else if part != "." {
            resolved.push(part);
            let Ok(text) = resolved.read_link() else { continue };
            if followed.len() < MOST_LINKS && !loops(&resolved, &followed) {
                followed.push(resolved.clone());
                resolved.pop();
                pending.extend(parts_backwards(&text));
            }
        }
    }
    Ok(resolved)
}

fn loops(link: &PathBuf, followed: &[PathBuf]) -> bool {
    followed.contains(link)
        && link.metadata().is_err_and(|error| Errno::from_io_error(&error) == Some(Errno::LOOP))
}

fn parts_backwards(path: &Path) -> Vec<OsString> {
    path.iter().rev().map(ToOwned::to_owned).collect()
}
