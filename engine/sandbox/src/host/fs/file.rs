//! The `file` resource.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_value::Diagnostic;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use wasmtime::component::Resource;

use super::{Files, Intent, metadata};
use crate::bindings::wit::fs::{self, OpenFlags};
use crate::host::Host;
use crate::limits;
use crate::os_error::{OsFailure, OsResult};

pub enum OpenFile {
    Opened {
        file: File,
        path: PathBuf,
    },
    /// Every opening of an attachment shares one descriptor, so each keeps its own position.
    Attached {
        file: Arc<File>,
        position: u64,
    },
}

impl OpenFile {
    pub(super) fn open(path: PathBuf, wanted: OpenFlags, mode: u32) -> OsResult<Self> {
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
        let flags = flags | OFlags::CLOEXEC | OFlags::NOCTTY;
        let file = rustix::fs::open(&path, flags, Mode::from_raw_mode(mode & 0o7777))?.into();
        Ok(Self::Opened { file, path })
    }

    fn file(&self) -> &File {
        match self {
            Self::Opened { file, .. } => file,
            Self::Attached { file, .. } => file,
        }
    }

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
pub(super) fn open_for_flags(path: &Path) -> OsResult<OwnedFd> {
    let kind = path.metadata()?.file_type();
    if !kind.is_file() && !kind.is_dir() {
        return Err(Errno::NOTSUP.into());
    }
    Ok(rustix::fs::open(path, OFlags::NONBLOCK | OFlags::CLOEXEC | OFlags::NOCTTY, Mode::empty())?)
}

impl Files {
    /// Opens a file, if there is room for one more, and gives the guest its handle.
    pub(in crate::host) fn keep(
        &mut self,
        open: impl FnOnce() -> OsResult<OpenFile>,
    ) -> OsResult<Resource<OpenFile>> {
        if self.open_count >= limits::OPEN_FILES {
            return Err(Diagnostic::new(format!("it has more than {} files open", limits::OPEN_FILES)).into());
        }
        let handle = self.open.push(open()?).map_err(Diagnostic::new)?;
        self.open_count += 1;
        Ok(handle)
    }

    fn get(&mut self, handle: &Resource<OpenFile>) -> OsResult<&mut OpenFile> {
        Ok(self.open.get_mut(handle).map_err(Diagnostic::new)?)
    }
}

impl Host {
    /// A file's mode and owner can be set even through a handle that was opened only to read.
    fn file_to_change(&self, handle: &Resource<OpenFile>) -> OsResult<&File> {
        match self.files.open.get(handle).map_err(Diagnostic::new)? {
            OpenFile::Opened { file, path } => Ok(self.admit(path.clone(), Intent::Change).map(|_| file)?),
            OpenFile::Attached { .. } => Err(OsFailure::invalid("an attachment can't be changed")),
        }
    }
}

impl fs::HostFile for Host {
    fn read(&mut self, handle: Resource<OpenFile>, limit: u32) -> OsResult<Vec<u8>> {
        let mut buffer = vec![0; limits::READ_BYTES.min(limit as usize)];
        let file = self.files.get(&handle)?;
        let count = loop {
            match file.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        buffer.truncate(count);
        Ok(buffer)
    }

    fn write(&mut self, handle: Resource<OpenFile>, bytes: Vec<u8>) -> OsResult<()> {
        Ok(self.file_to_change(&handle)?.write_all(&bytes)?)
    }

    fn seek(&mut self, handle: Resource<OpenFile>, offset: u64) -> OsResult<()> {
        match self.files.get(&handle)? {
            OpenFile::Opened { file, .. } => _ = file.seek(SeekFrom::Start(offset))?,
            OpenFile::Attached { position, .. } => *position = offset,
        }
        Ok(())
    }

    fn metadata(&mut self, handle: Resource<OpenFile>) -> OsResult<fs::Metadata> {
        Ok(metadata::describe(&self.files.get(&handle)?.file().metadata()?))
    }

    fn set_mode(&mut self, handle: Resource<OpenFile>, mode: u32) -> OsResult<()> {
        Ok(self.file_to_change(&handle)?.set_permissions(Permissions::from_mode(mode))?)
    }

    fn set_owner(&mut self, handle: Resource<OpenFile>, uid: Option<u32>, gid: Option<u32>) -> OsResult<()> {
        Ok(fchown(self.file_to_change(&handle)?, uid, gid)?)
    }

    fn sync(&mut self, handle: Resource<OpenFile>) -> OsResult<()> {
        Ok(self.files.get(&handle)?.file().sync_all()?)
    }

    fn drop(&mut self, handle: Resource<OpenFile>) -> wasmtime::Result<()> {
        self.files.open.delete(handle)?;
        self.files.open_count -= 1;
        Ok(())
    }
}
