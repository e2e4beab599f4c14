//! The `file` resource.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, PermissionsExt, fchown};
use std::path::PathBuf;
use std::sync::Arc;

use drover_grants::Intent;
use rustix::fs::{FileType, FlockOperation, Mode, OFlags};
use rustix::io::Errno;
use wasmtime::component::Resource;

use super::{Place, metadata};
use crate::bindings::wit::fs::{self, Links, OpenFlags};
use crate::host::Host;
use crate::host::handles::read_some;
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

pub enum OpenFile {
    /// `unjudged` is the path of one that was opened only to read.
    Opened { file: File, unjudged: Option<PathBuf> },
    /// Every opening of an attachment shares one descriptor, so each keeps its own position.
    Attached { file: Arc<File>, position: u64 },
}

impl OpenFile {
    pub(in crate::host) fn seek_to(&mut self, offset: u64) -> io::Result<()> {
        match self {
            Self::Opened { file, .. } => _ = file.seek(SeekFrom::Start(offset))?,
            Self::Attached { position, .. } => *position = offset,
        }
        Ok(())
    }

    pub(in crate::host) fn file(&self) -> &File {
        match self {
            Self::Opened { file, .. } => file,
            Self::Attached { file, .. } => file,
        }
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Opened { file, .. } => file.read(buffer),
            Self::Attached { file, position } => {
                file.read_at(buffer, *position).inspect(|count| *position += *count as u64)
            }
        }
    }
}

/// Only files and directories have inode flags, and merely opening a device can set it going.
pub(super) fn open_for_flags(place: &Place) -> OsResult<OwnedFd> {
    let found = rustix::fs::statat(place.directory(), &place.name, place.at_flags())?;
    if !matches!(FileType::from_raw_mode(found.st_mode), FileType::RegularFile | FileType::Directory) {
        return Err(Errno::NOTSUP.into());
    }
    Ok(place.open(OFlags::NONBLOCK | OFlags::NOCTTY, Mode::empty())?)
}

impl Host {
    pub(super) fn open_file(&mut self, path: &str, wanted: OpenFlags, mode: u32) -> OsResult<OpenFile> {
        let only_reads = wanted & !OpenFlags::READ == OpenFlags::empty();
        let is_new = wanted.contains(OpenFlags::CREATE | OpenFlags::EXCLUSIVE);
        let intent = if only_reads { Intent::Read } else { Intent::Change };
        let place = self.place(path, intent, if is_new { Links::NoFollow } else { Links::Follow })?;
        let writes = wanted.contains(OpenFlags::WRITE) || wanted.contains(OpenFlags::APPEND);
        let mut flags = match (wanted.contains(OpenFlags::READ), writes) {
            (_, false) => OFlags::RDONLY,
            (false, true) => OFlags::WRONLY,
            (true, true) => OFlags::RDWR,
        };
        flags.set(OFlags::APPEND, wanted.contains(OpenFlags::APPEND));
        flags.set(OFlags::CREATE, wanted.contains(OpenFlags::CREATE));
        flags.set(OFlags::EXCL, wanted.contains(OpenFlags::EXCLUSIVE));
        flags.set(OFlags::TRUNC, wanted.contains(OpenFlags::TRUNCATE));
        let file = self.open_at(&place, flags, super::portable::mode(mode))?;
        Ok(OpenFile::Opened { file, unjudged: only_reads.then_some(place.path) })
    }

    /// A file's mode and owner can be set even through a handle that was opened only to read.
    fn file_to_change(&mut self, handle: &Resource<OpenFile>) -> OsResult<&File> {
        match self.handles.get(handle)? {
            OpenFile::Attached { .. } => return Err(OsFailure::invalid("an attachment can't be changed")),
            OpenFile::Opened { unjudged: None, .. } => {}
            OpenFile::Opened { unjudged: Some(path), file } => {
                let (path, opened) = (os_string::encode(&*path), rustix::fs::fstat(&*file)?);
                let place = self.place(&path, Intent::Amend, Links::Follow)?;
                let judged = rustix::fs::statat(place.directory(), &place.name, place.at_flags())?;
                if (judged.st_dev, judged.st_ino) != (opened.st_dev, opened.st_ino) {
                    return Err(OsFailure::invalid("the file has been replaced since it was opened to read"));
                }
            }
        }
        Ok(self.handles.get(handle)?.file())
    }
}

impl fs::HostFile for Host {
    fn read(&mut self, handle: Resource<OpenFile>, limit: u32) -> OsResult<Vec<u8>> {
        Ok(read_some(self.handles.get(&handle)?, limit)?)
    }

    fn write(&mut self, handle: Resource<OpenFile>, bytes: Vec<u8>) -> OsResult<()> {
        Ok(self.file_to_change(&handle)?.write_all(&bytes)?)
    }

    fn seek(&mut self, handle: Resource<OpenFile>, offset: u64) -> OsResult<()> {
        Ok(self.handles.get(&handle)?.seek_to(offset)?)
    }

    fn metadata(&mut self, handle: Resource<OpenFile>) -> OsResult<fs::Metadata> {
        Ok(metadata::describe(&self.handles.get(&handle)?.file().metadata()?))
    }

    fn set_mode(&mut self, handle: Resource<OpenFile>, mode: u32) -> OsResult<()> {
        Ok(self.file_to_change(&handle)?.set_permissions(Permissions::from_mode(mode))?)
    }

    fn set_owner(&mut self, handle: Resource<OpenFile>, uid: Option<u32>, gid: Option<u32>) -> OsResult<()> {
        Ok(fchown(self.file_to_change(&handle)?, uid, gid)?)
    }

    fn set_size(&mut self, handle: Resource<OpenFile>, size: u64) -> OsResult<()> {
        Ok(self.file_to_change(&handle)?.set_len(size)?)
    }

    fn try_lock(&mut self, handle: Resource<OpenFile>, lock: fs::Lock) -> OsResult<bool> {
        let operation = match lock {
            fs::Lock::Shared => FlockOperation::NonBlockingLockShared,
            fs::Lock::Exclusive => FlockOperation::NonBlockingLockExclusive,
            fs::Lock::None => FlockOperation::Unlock,
        };
        match rustix::fs::flock(self.handles.get(&handle)?.file(), operation) {
            Err(Errno::WOULDBLOCK) => Ok(false),
            outcome => Ok(outcome.map(|()| true)?),
        }
    }

    fn sync(&mut self, handle: Resource<OpenFile>) -> OsResult<()> {
        Ok(self.handles.get(&handle)?.file().sync_all()?)
    }

    fn drop(&mut self, handle: Resource<OpenFile>) -> wasmtime::Result<()> {
        self.handles.close(handle)
    }
}
