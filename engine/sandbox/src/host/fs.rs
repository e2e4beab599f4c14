mod file;
mod metadata;
mod own;
mod paths;
mod place;
mod portable;
mod replacement;
mod scratch;
#[cfg(test)]
mod tests;

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use drover_grants::Intent::{Amend, Change, Look, MakeDirectory, Read};
use drover_grants::real_path;
use rustix::fs::{self as system, Access, AtFlags, Gid, Timestamps, Uid, XattrFlags};
use wasmtime::component::Resource;

pub use self::file::OpenFile;
use self::own::Own;
pub(super) use self::place::{Pinned, Place};
use self::scratch::Scratch;
use super::Host;
use crate::bindings::wit::clock::Instant;
use crate::bindings::wit::fs::Links::{Follow, NoFollow};
use crate::bindings::wit::fs::{self, Links};
use crate::os_error::{OsFailure, OsResult};
use crate::{limits, os_string};

/// Linux's bound on an extended attribute's value, and on the list of a file's attribute names.
const LARGEST_ATTRIBUTE: usize = 64 << 10;
/// What an entry of a listing takes besides its name.
const ENTRY_OVERHEAD: usize = 32;

/// One instance's place in the file system.
#[derive(Default)]
pub struct Files {
    /// Stands in for the working directory, which all calls in the process share.
    directory: Option<PathBuf>,
    own: Own,
    scratch: Scratch,
}

impl Files {
    pub fn new(directory: Option<PathBuf>, scratch_root: PathBuf) -> Self {
        Self { directory, scratch: Scratch::under(scratch_root), own: Own::default() }
    }

    pub(super) fn scratch(&mut self) -> OsResult<PathBuf> {
        let path = self.scratch.path()?.canonicalize()?;
        Ok(self.own.scratch.get_or_insert(path).clone())
    }
}

impl fs::Host for Host {
    fn open(&mut self, path: String, flags: fs::OpenFlags, mode: u32) -> OsResult<Resource<OpenFile>> {
        self.make_room()?;
        let file = self.open_file(&path, flags, mode)?;
        self.handles.keep(file)
    }

    fn stat(&mut self, path: String, links: Links) -> OsResult<fs::Metadata> {
        let pinned = self.place(&path, Look, links)?.pin()?;
        let found = if pinned.follows { pinned.path.metadata() } else { pinned.path.symlink_metadata() };
        Ok(metadata::describe(&found?))
    }

    fn can_access(&mut self, path: String, access: fs::Access) -> wasmtime::Result<bool> {
        let mut wanted = Access::EXISTS;
        wanted.set(Access::READ_OK, access.contains(fs::Access::READ));
        wanted.set(Access::WRITE_OK, access.contains(fs::Access::WRITE));
        wanted.set(Access::EXEC_OK, access.contains(fs::Access::EXECUTE));
        match self.place(&path, Look, Follow) {
            Ok(place) => {
                Ok(system::accessat(place.directory(), &place.name, wanted, AtFlags::empty()).is_ok())
            }
            Err(OsFailure::Reported(_)) => Ok(false),
            Err(OsFailure::Fatal(cause)) => Err(cause.into()),
        }
    }

    fn list_directory(&mut self, path: String) -> OsResult<Vec<fs::Entry>> {
        let pinned = self.place(&path, Read, Follow)?.pin()?;
        let (mut entries, mut bytes) = (Vec::new(), 0);
        for entry in pinned.path.read_dir()? {
            let Some(entry) = metadata::entry(entry)? else { continue };
            bytes += entry.name.len() + ENTRY_OVERHEAD;
            if bytes > self.gate.rights.limits.output_bytes() {
                return Err(limits::too_much_output(&self.gate.rights, "a directory's listing").into());
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    fn read_link(&mut self, path: String) -> OsResult<String> {
        Ok(os_string::encode(self.place(&path, Look, NoFollow)?.link_text()?))
    }

    fn real_path(&mut self, path: String) -> OsResult<String> {
        let real = real_path(&self.absolute(if path.is_empty() { "." } else { &path })?)?;
        self.admit(&real, Look)?;
        Ok(os_string::encode(real))
    }

    fn file_system_usage(&mut self, path: String) -> OsResult<fs::Usage> {
        let usage = system::statvfs(&self.place(&path, Look, Follow)?.pin()?.path)?;
        Ok(fs::Usage {
            block_size: usage.f_frsize,
            blocks: usage.f_blocks,
            available_blocks: usage.f_bavail,
            inodes: usage.f_files,
            available_inodes: usage.f_favail,
        })
    }

    fn inode_flags(&mut self, path: String) -> OsResult<u32> {
        let file = file::open_for_flags(&self.place(&path, Look, Follow)?)?;
        Ok(portable::inode_flags(file)?)
    }

    fn list_extended_attributes(&mut self, path: String, links: Links) -> OsResult<Vec<String>> {
        let pinned = self.place(&path, Read, links)?.pin()?;
        let mut names = vec![0; LARGEST_ATTRIBUTE];
        let length = match pinned.follows {
            true => system::listxattr(&pinned.path, &mut names[..]),
            false => system::llistxattr(&pinned.path, &mut names[..]),
        }?;
        let names = os_string::from_bytes(&names[..length]);
        Ok(names.split_terminator('\0').map(str::to_owned).collect())
    }

    fn get_extended_attribute(&mut self, path: String, name: String, links: Links) -> OsResult<Vec<u8>> {
        let (pinned, name) = (self.place(&path, Read, links)?.pin()?, os_string::decode(&name));
        let mut content = vec![0; LARGEST_ATTRIBUTE];
        let length = match pinned.follows {
            true => system::getxattr(&pinned.path, name, &mut content[..]),
            false => system::lgetxattr(&pinned.path, name, &mut content[..]),
        }?;
        content.truncate(length);
        Ok(content)
    }

    fn create_directory(&mut self, path: String, mode: u32) -> OsResult<()> {
        let place = self.place(&path, MakeDirectory, NoFollow)?;
        system::mkdirat(place.directory(), &place.name, portable::mode(mode))?;
        if self.judge(&place.path, Change).is_err() {
            self.files.own.parents.insert(place.path);
        }
        Ok(())
    }

    fn remove_directory(&mut self, path: String) -> OsResult<()> {
        let place = self.place(&path, Amend, NoFollow)?;
        Ok(system::unlinkat(place.directory(), &place.name, AtFlags::REMOVEDIR)?)
    }

    fn remove_file(&mut self, path: String) -> OsResult<()> {
        let place = self.place(&path, Change, NoFollow)?;
        Ok(system::unlinkat(place.directory(), &place.name, AtFlags::empty())?)
    }

    fn rename(&mut self, old: String, new: String) -> OsResult<()> {
        let (old, new) = self.old_and_new(&old, &new)?;
        Ok(system::renameat(old.directory(), &old.name, new.directory(), &new.name)?)
    }

    fn replace(&mut self, path: String, contents: Vec<u8>, mode: u32) -> OsResult<()> {
        self.replace_file(&path, &contents, mode)
    }

    fn create_symlink(&mut self, text: String, path: String) -> OsResult<()> {
        let (text, place) = (PathBuf::from(os_string::decode(&text)), self.place(&path, Change, NoFollow)?);
        self.admit_link(&place, &text)?;
        Ok(system::symlinkat(text, place.directory(), &place.name)?)
    }

    /// A second name is a way to change the file, so the first counts as changed too.
    fn create_hard_link(&mut self, existing: String, path: String) -> OsResult<()> {
        let (old, new) = self.old_and_new(&existing, &path)?;
        Ok(system::linkat(old.directory(), &old.name, new.directory(), &new.name, AtFlags::empty())?)
    }

    fn set_mode(&mut self, path: String, mode: u32) -> OsResult<()> {
        let pinned = self.place(&path, Amend, Follow)?.pin()?;
        Ok(std::fs::set_permissions(&pinned.path, Permissions::from_mode(mode))?)
    }

    fn set_owner(&mut self, path: String, uid: Option<u32>, gid: Option<u32>, links: Links) -> OsResult<()> {
        let place = self.place(&path, Amend, links)?;
        let (uid, gid) = (uid.map(Uid::from_raw_unchecked), gid.map(Gid::from_raw_unchecked));
        Ok(system::chownat(place.directory(), &place.name, uid, gid, place.at_flags())?)
    }

    fn set_times(
        &mut self,
        path: String,
        accessed: Option<Instant>,
        modified: Option<Instant>,
        links: Links,
    ) -> OsResult<()> {
        let place = self.place(&path, Amend, links)?;
        let now = system::Timespec { tv_sec: 0, tv_nsec: system::UTIME_NOW };
        let times = match (accessed, modified) {
            (None, None) => Timestamps { last_access: now, last_modification: now },
            _ => Timestamps {
                last_access: metadata::time_to_set(accessed)?,
                last_modification: metadata::time_to_set(modified)?,
            },
        };
        Ok(system::utimensat(place.directory(), &place.name, &times, place.at_flags())?)
    }

    fn set_inode_flags(&mut self, path: String, flags: u32) -> OsResult<()> {
        let file = file::open_for_flags(&self.place(&path, Amend, Follow)?)?;
        Ok(portable::set_inode_flags(file, flags)?)
    }

    fn set_extended_attribute(
        &mut self,
        path: String,
        name: String,
        content: Vec<u8>,
        links: Links,
    ) -> OsResult<()> {
        let (pinned, name) = (self.place(&path, Amend, links)?.pin()?, os_string::decode(&name));
        Ok(match pinned.follows {
            true => system::setxattr(&pinned.path, name, &content, XattrFlags::empty()),
            false => system::lsetxattr(&pinned.path, name, &content, XattrFlags::empty()),
        }?)
    }

    fn scratch_directory(&mut self) -> OsResult<String> {
        self.check_may_change(&std::env::temp_dir())?;
        Ok(os_string::encode(self.files.scratch()?))
    }

    fn temporary_path(&mut self, beside: String) -> OsResult<String> {
        self.name_temporary(&beside)
    }

    fn backup_path(&mut self, of: String) -> OsResult<String> {
        self.name_backup(&of)
    }
}

impl Host {
    fn old_and_new(&mut self, old: &str, new: &str) -> OsResult<(Place, Place)> {
        let (old, new) = (self.place(old, Change, NoFollow)?, self.place(new, Change, NoFollow)?);
        if let Ok(text) = old.link_text() {
            self.admit_link(&new, &text)?;
        }
        Ok((old, new))
    }
}
