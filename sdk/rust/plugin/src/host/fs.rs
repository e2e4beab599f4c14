//! The files of the machine that the plugin runs on. `std::fs` has none in a plugin.
//!
//! Paths are strings, in which a byte that isn't UTF-8 appears as
//! [`decode_os_text`](crate::pytext::decode_os_text) gives it. A relative one starts from the working
//! directory.

mod file;

pub use file::File;

use crate::OsError;
use crate::bindings::wit::fs as host;
pub use crate::bindings::wit::fs::{Access, Entry, FileKind, Links, Metadata, OpenFlags, Usage, can_access};
use crate::clock::Instant;

type Result<T> = std::result::Result<T, OsError>;

pub fn read(path: &str) -> Result<Vec<u8>> {
    File::open(path)?.read_all()
}

/// Creates or overwrites a file, in place. `mode`, less the umask, is for one that this creates.
pub fn write(path: &str, contents: &[u8], mode: u32) -> Result<()> {
    File::create(path, mode)?.write_bytes(contents)
}

/// Gives a file new contents, all at once or not at all. It follows a link. An old file's mode, owner and
/// extended attributes are kept, and `mode`, less the umask, is for a new one.
pub fn replace(path: &str, contents: &[u8], mode: u32) -> Result<()> {
    host::replace(path, contents, mode).map_err(OsError::at(path))
}

pub fn stat(path: &str, links: Links) -> Result<Metadata> {
    host::stat(path, links).map_err(OsError::at(path))
}

/// Like [`stat`], but it is no error if nothing is there.
pub fn find(path: &str, links: Links) -> Result<Option<Metadata>> {
    use crate::ErrorKind::{NotADirectory, NotFound};
    match stat(path, links) {
        Err(OsError { kind: NotFound | NotADirectory, .. }) => Ok(None),
        other => other.map(Some),
    }
}

/// In no particular order, and without `.` and `..`.
pub fn list_directory(path: &str) -> Result<Vec<Entry>> {
    host::list_directory(path).map_err(OsError::at(path))
}

pub fn read_link(path: &str) -> Result<String> {
    host::read_link(path).map_err(OsError::at(path))
}

/// The absolute path with every link resolved. What doesn't exist is kept as it is written.
pub fn real_path(path: &str) -> Result<String> {
    host::real_path(path).map_err(OsError::at(path))
}

pub fn file_system_usage(path: &str) -> Result<Usage> {
    host::file_system_usage(path).map_err(OsError::at(path))
}

/// Linux's inode flags, which `lsattr` shows.
pub fn inode_flags(path: &str) -> Result<u32> {
    host::inode_flags(path).map_err(OsError::at(path))
}

pub fn list_extended_attributes(path: &str, links: Links) -> Result<Vec<String>> {
    host::list_extended_attributes(path, links).map_err(OsError::at(path))
}

pub fn get_extended_attribute(path: &str, name: &str, links: Links) -> Result<Vec<u8>> {
    host::get_extended_attribute(path, name, links).map_err(OsError::at(path))
}

/// `mode` is less the umask.
pub fn create_directory(path: &str, mode: u32) -> Result<()> {
    host::create_directory(path, mode).map_err(OsError::at(path))
}

/// The directory must be empty.
pub fn remove_directory(path: &str) -> Result<()> {
    host::remove_directory(path).map_err(OsError::at(path))
}

pub fn remove_file(path: &str) -> Result<()> {
    host::remove_file(path).map_err(OsError::at(path))
}

/// Atomic, and replaces what is there.
pub fn rename(old: &str, new: &str) -> Result<()> {
    host::rename(old, new).map_err(OsError::at(new))
}

pub fn create_symlink(text: &str, path: &str) -> Result<()> {
    host::create_symlink(text, path).map_err(OsError::at(path))
}

pub fn create_hard_link(existing: &str, path: &str) -> Result<()> {
    host::create_hard_link(existing, path).map_err(OsError::at(path))
}

/// Follows a link.
pub fn set_mode(path: &str, mode: u32) -> Result<()> {
    host::set_mode(path, mode).map_err(OsError::at(path))
}

pub fn set_owner(path: &str, uid: Option<u32>, gid: Option<u32>, links: Links) -> Result<()> {
    host::set_owner(path, uid, gid, links).map_err(OsError::at(path))
}

pub fn set_times(
    path: &str,
    accessed: Option<Instant>,
    modified: Option<Instant>,
    links: Links,
) -> Result<()> {
    host::set_times(path, accessed, modified, links).map_err(OsError::at(path))
}

pub fn set_inode_flags(path: &str, flags: u32) -> Result<()> {
    host::set_inode_flags(path, flags).map_err(OsError::at(path))
}

pub fn set_extended_attribute(path: &str, name: &str, content: &[u8], links: Links) -> Result<()> {
    host::set_extended_attribute(path, name, content, links).map_err(OsError::at(path))
}

/// A private directory for this call, which the host removes when the call ends.
pub fn scratch_directory() -> Result<String> {
    host::scratch_directory().map_err(OsError::new)
}

/// A hidden name beside a path that the plugin may write, at which to prepare what will be renamed
/// over it. The host removes what is left there when the call ends.
pub fn temporary_path(beside: &str) -> Result<String> {
    host::temporary_path(beside).map_err(OsError::at(beside))
}

/// A name for a backup of a path that the plugin may write, such as `app.conf.4711.2025-01-31@23:59:59~`.
pub fn backup_path(of: &str) -> Result<String> {
    host::backup_path(of).map_err(OsError::at(of))
}

impl Metadata {
    pub fn is_file(&self) -> bool {
        self.kind == FileKind::Regular
    }

    pub fn is_directory(&self) -> bool {
        self.kind == FileKind::Directory
    }

    pub fn is_symlink(&self) -> bool {
        self.kind == FileKind::Symlink
    }
}
