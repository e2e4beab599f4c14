//! Finds a program by name.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};
use rustix::io::Errno;

/// The first executable `name` in the folders of `path`. Relative folders start from `directory`.
pub fn search(name: &OsStr, path: &OsStr, directory: &Path) -> io::Result<PathBuf> {
    let mut failure = Errno::NOENT;
    for folder in std::env::split_paths(path) {
        // The dot keeps the system from searching again, where the folder is empty.
        let candidate = Path::new(".").join(folder).join(name);
        let file = directory.join(&candidate);
        if file.is_file() {
            match access(&file, Access::EXEC_OK) {
                Ok(()) => return Ok(candidate),
                Err(errno) => failure = errno,
            }
        }
    }
    Err(failure.into())
}
