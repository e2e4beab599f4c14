//! What the system says of a file, in the contract's terms.

use std::fs::{DirEntry, FileType, Metadata};
use std::io;
use std::os::unix::fs::{FileTypeExt, MetadataExt};

use rustix::fs::{Timespec, UTIME_OMIT};

use crate::bindings::wit::clock::Instant;
use crate::bindings::wit::fs::{self, FileKind};
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

pub fn describe(found: &Metadata) -> fs::Metadata {
    let instant = |seconds, nanoseconds| Instant { seconds, nanoseconds: nanoseconds as u32 };
    fs::Metadata {
        kind: kind(found.file_type()),
        mode: found.mode() & 0o7777,
        uid: found.uid(),
        gid: found.gid(),
        size: found.size(),
        inode: found.ino(),
        device: found.dev(),
        special_device: found.rdev(),
        link_count: found.nlink(),
        blocks: found.blocks(),
        block_size: found.blksize(),
        accessed: instant(found.atime(), found.atime_nsec()),
        modified: instant(found.mtime(), found.mtime_nsec()),
        status_changed: instant(found.ctime(), found.ctime_nsec()),
    }
}

/// None for an entry that was removed while the directory was being read.
pub fn entry(entry: io::Result<DirEntry>) -> OsResult<Option<fs::Entry>> {
    let entry = entry?;
    match entry.file_type() {
        Ok(found) => Ok(Some(fs::Entry { name: os_string::encode(entry.file_name()), kind: kind(found) })),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn kind(found: FileType) -> FileKind {
    match found {
        _ if found.is_dir() => FileKind::Directory,
        _ if found.is_symlink() => FileKind::Symlink,
        _ if found.is_block_device() => FileKind::BlockDevice,
        _ if found.is_char_device() => FileKind::CharacterDevice,
        _ if found.is_fifo() => FileKind::Fifo,
        _ if found.is_socket() => FileKind::Socket,
        _ => FileKind::Regular,
    }
}

pub fn time_to_set(time: Option<Instant>) -> OsResult<Timespec> {
    match time {
        None => Ok(Timespec { tv_sec: 0, tv_nsec: UTIME_OMIT }),
        // The system would read some of these as "now" or "leave it".
        Some(time) if time.nanoseconds >= 1_000_000_000 => {
            Err(OsFailure::invalid("a time's nanoseconds must be less than a second"))
        }
        Some(time) => Ok(Timespec { tv_sec: time.seconds, tv_nsec: time.nanoseconds.into() }),
    }
}
