mod file;
mod metadata;
mod paths;
mod scratch;
#[cfg(test)]
mod tests;

use std::fs::{self as system, DirBuilder, Permissions};
use std::os::unix::fs::{self as unix, DirBuilderExt, PermissionsExt};
use std::path::PathBuf;

use rustix::fs::{Access, AtFlags, CWD, IFlags, Timestamps, XattrFlags};
use wasmtime::component::{Resource, ResourceTable};

pub use self::file::OpenFile;
pub use self::paths::Intent;
use self::paths::Intent::{Change, Look, Read};
use self::scratch::Scratch;
use super::Host;
use crate::bindings::wit::clock::Instant;
use crate::bindings::wit::fs::{self, Links};
use crate::os_error::OsResult;
use crate::os_string;

/// Linux's bound on an extended attribute's value, and on the list of a file's attribute names.
const LARGEST_ATTRIBUTE: usize = 64 << 10;

/// One instance's place in the file system, and what it has open there.
#[derive(Default)]
pub struct Files {
    /// Stands in for the working directory, which all calls in the process share.
    directory: Option<PathBuf>,
    open: ResourceTable,
    open_count: usize,
    scratch: Scratch,
}

impl Files {
    pub fn new(directory: Option<PathBuf>, scratch_root: PathBuf) -> Self {
        Self { directory, scratch: Scratch::under(scratch_root), ..Self::default() }
    }
}

impl fs::Host for Host {
    fn open(&mut self, path: String, flags: fs::OpenFlags, mode: u32) -> OsResult<Resource<OpenFile>> {
        let only_reads = flags & !fs::OpenFlags::READ == fs::OpenFlags::empty();
        let path = self.path(&path, if only_reads { Read } else { Change })?;
        self.files.keep(|| OpenFile::open(path, flags, mode))
    }

    fn stat(&mut self, path: String, links: Links) -> OsResult<fs::Metadata> {
        let path = self.path(&path, Look)?;
        let found = match links {
            Links::Follow => path.metadata(),
            Links::NoFollow => path.symlink_metadata(),
        };
        Ok(metadata::describe(&found?))
    }

    fn can_access(&mut self, path: String, access: fs::Access) -> wasmtime::Result<bool> {
        let mut wanted = Access::EXISTS;
        wanted.set(Access::READ_OK, access.contains(fs::Access::READ));
        wanted.set(Access::WRITE_OK, access.contains(fs::Access::WRITE));
        wanted.set(Access::EXEC_OK, access.contains(fs::Access::EXECUTE));
        Ok(rustix::fs::access(self.path(&path, Look)?, wanted).is_ok())
    }

    fn list_directory(&mut self, path: String) -> OsResult<Vec<fs::Entry>> {
        let entries = self.path(&path, Read)?.read_dir()?;
        entries.filter_map(|entry| metadata::entry(entry).transpose()).collect()
    }

    fn read_link(&mut self, path: String) -> OsResult<String> {
        Ok(os_string::encode(self.path(&path, Look)?.read_link()?))
    }

    fn real_path(&mut self, path: String) -> OsResult<String> {
        let path = self.path(if path.is_empty() { "." } else { &path }, Look)?;
        Ok(os_string::encode(paths::resolve(&path)?))
    }

    fn file_system_usage(&mut self, path: String) -> OsResult<fs::Usage> {
        let usage = rustix::fs::statvfs(self.path(&path, Look)?)?;
        Ok(fs::Usage {
            block_size: usage.f_frsize,
            blocks: usage.f_blocks,
            available_blocks: usage.f_bavail,
            inodes: usage.f_files,
            available_inodes: usage.f_favail,
        })
    }

    fn inode_flags(&mut self, path: String) -> OsResult<u32> {
        let file = file::open_for_flags(&self.path(&path, Look)?)?;
        Ok(rustix::fs::ioctl_getflags(file)?.bits())
    }

    fn list_extended_attributes(&mut self, path: String, links: Links) -> OsResult<Vec<String>> {
        let path = self.path(&path, Read)?;
        let mut names = vec![0; LARGEST_ATTRIBUTE];
        let length = match links {
            Links::Follow => rustix::fs::listxattr(path, &mut names[..]),
            Links::NoFollow => rustix::fs::llistxattr(path, &mut names[..]),
        }?;
        let names = os_string::from_bytes(&names[..length]);
        Ok(names.split_terminator('\0').map(str::to_owned).collect())
    }

    fn get_extended_attribute(&mut self, path: String, name: String, links: Links) -> OsResult<Vec<u8>> {
        let (path, name) = (self.path(&path, Read)?, os_string::decode(&name));
        let mut content = vec![0; LARGEST_ATTRIBUTE];
        let length = match links {
            Links::Follow => rustix::fs::getxattr(path, name, &mut content[..]),
            Links::NoFollow => rustix::fs::lgetxattr(path, name, &mut content[..]),
        }?;
        content.truncate(length);
        Ok(content)
    }

    fn create_directory(&mut self, path: String, mode: u32) -> OsResult<()> {
        Ok(DirBuilder::new().mode(mode).create(self.path(&path, Change)?)?)
    }

    fn remove_directory(&mut self, path: String) -> OsResult<()> {
        Ok(system::remove_dir(self.path(&path, Change)?)?)
    }

    fn remove_file(&mut self, path: String) -> OsResult<()> {
        Ok(system::remove_file(self.path(&path, Change)?)?)
    }

    fn rename(&mut self, old: String, new: String) -> OsResult<()> {
        Ok(system::rename(self.path(&old, Change)?, self.path(&new, Change)?)?)
    }

    fn create_symlink(&mut self, text: String, path: String) -> OsResult<()> {
        Ok(unix::symlink(os_string::decode(&text), self.path(&path, Change)?)?)
    }

    /// A second name is a way to change the file, so the first counts as changed too.
    fn create_hard_link(&mut self, existing: String, path: String) -> OsResult<()> {
        Ok(system::hard_link(self.path(&existing, Change)?, self.path(&path, Change)?)?)
    }

    fn set_mode(&mut self, path: String, mode: u32) -> OsResult<()> {
        Ok(system::set_permissions(self.path(&path, Change)?, Permissions::from_mode(mode))?)
    }

    fn set_owner(&mut self, path: String, uid: Option<u32>, gid: Option<u32>, links: Links) -> OsResult<()> {
        let path = self.path(&path, Change)?;
        Ok(match links {
            Links::Follow => unix::chown(path, uid, gid),
            Links::NoFollow => unix::lchown(path, uid, gid),
        }?)
    }

    fn set_times(
        &mut self,
        path: String,
        accessed: Option<Instant>,
        modified: Option<Instant>,
        links: Links,
    ) -> OsResult<()> {
        let path = self.path(&path, Change)?;
        let times = Timestamps {
            last_access: metadata::time_to_set(accessed)?,
            last_modification: metadata::time_to_set(modified)?,
        };
        let flags = if links == Links::Follow { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW };
        Ok(rustix::fs::utimensat(CWD, path, &times, flags)?)
    }

    fn set_inode_flags(&mut self, path: String, flags: u32) -> OsResult<()> {
        let file = file::open_for_flags(&self.path(&path, Change)?)?;
        Ok(rustix::fs::ioctl_setflags(file, IFlags::from_bits_retain(flags))?)
    }

    fn set_extended_attribute(
        &mut self,
        path: String,
        name: String,
        content: Vec<u8>,
        links: Links,
    ) -> OsResult<()> {
        let (path, name) = (self.path(&path, Change)?, os_string::decode(&name));
        Ok(match links {
            Links::Follow => rustix::fs::setxattr(path, name, &content, XattrFlags::empty()),
            Links::NoFollow => rustix::fs::lsetxattr(path, name, &content, XattrFlags::empty()),
        }?)
    }

    fn scratch_directory(&mut self) -> OsResult<String> {
        self.admit(self.files.scratch.root(), Change)?;
        Ok(os_string::encode(self.files.scratch.path()?))
    }
}
