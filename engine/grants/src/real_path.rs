//! Where a path leads.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rustix::io::Errno;

/// As many as Linux follows in one path.
pub const MOST_LINKS: usize = 40;
/// Linux's `PATH_MAX`.
pub const LONGEST_PATH: usize = 4096;

/// Resolves every link, as Python's `realpath` does: what is missing or loops is kept as written.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    resolve(path, &|_| true)
}

/// Like [`real_path`], but a link at the end stands for itself.
pub fn real_parent(path: &Path) -> io::Result<PathBuf> {
    resolve_parent(path, &|_| true)
}

pub(crate) fn resolve_parent(path: &Path, follows: &dyn Fn(&Path) -> bool) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match path.parent().zip(path.file_name()) {
        Some((parent, name)) => Ok(resolve(parent, follows)?.join(name)),
        None => resolve(&path, follows),
    }
}

/// `follows` is asked about each link.
pub(crate) fn resolve(path: &Path, follows: &dyn Fn(&Path) -> bool) -> io::Result<PathBuf> {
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
            if followed.len() < MOST_LINKS && !loops(&resolved, &followed) && follows(&resolved) {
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
