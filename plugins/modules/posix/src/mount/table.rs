//! What is mounted now.

use drover_files::path;
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result};

use super::fstab::unescape;

const TABLE: &str = "/proc/self/mounts";

pub fn is_mounted(path: &str) -> Result<bool> {
    if fs::find(TABLE, Links::Follow)?.is_none() {
        return Ok(starts_device(path));
    }
    Ok(source_at(path)?.is_some())
}

pub fn has_source(path: &str, wanted: &str) -> Result<bool> {
    let is_same_device = |source: &str| source.starts_with('/') && resolve(source) == resolve(wanted);
    Ok(source_at(path)?.is_some_and(|source| source == wanted || is_same_device(&source)))
}

/// Whether a folder of the surrounding file system is bound at `path`, and is not the one wanted.
pub fn is_other_folder(path: &str, wanted: Option<&str>) -> bool {
    wanted.is_some_and(|wanted| !starts_device(path) && identity(path) != identity(wanted))
}

/// The source of the topmost mount at a path.
fn source_at(path: &str) -> Result<Option<String>> {
    let table = decode_os_text(&fs::read(TABLE).context("Could not list the mounts")?);
    let path = resolve(path);
    Ok(table.lines().rev().find_map(|line| {
        let mut fields = line.split(' ').map(unescape);
        fields.next().filter(|_| fields.next().is_some_and(|mount_point| mount_point == path))
    }))
}

/// A mount whose server is gone can't be looked at, and must still be found.
fn resolve(path: &str) -> String {
    fs::real_path(path).unwrap_or_else(|_| path::normalise(path))
}

fn starts_device(path: &str) -> bool {
    let sides = identity(path).zip(identity(&path::join(path, "..")));
    sides.is_some_and(|(own, parent)| own.0 != parent.0 || own == parent)
}

/// The device and the inode.
fn identity(path: &str) -> Option<(u64, u64)> {
    fs::stat(path, Links::Follow).ok().map(|found| (found.device, found.inode))
}
