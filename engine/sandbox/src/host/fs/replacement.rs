//! `fs.replace`. It is made of the other calls, so each step passes the same gate as a guest's own.

use std::fs::{File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

use drover_grants::Intent;
use rustix::fs::{XattrFlags, fremovexattr, fsetxattr};

use super::OpenFile;
use crate::bindings::wit::fs::Links::{Follow, NoFollow};
use crate::bindings::wit::fs::{FileKind, Host as _, Metadata, OpenFlags};
use crate::host::Host;
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

const ACL: &str = "system.posix_acl_access";

/// These vouch for the old contents.
const NOT_KEPT: [&str; 3] = ["security.capability", "security.evm", "security.ima"];

impl Host {
    pub(super) fn replace_file(&mut self, path: &str, contents: &[u8], mode: u32) -> OsResult<()> {
        self.place(path, Intent::Change, Follow)?;
        let path = self.real_path(path.to_owned())?;
        let old = match self.stat(path.clone(), NoFollow) {
            Err(OsFailure::Reported(error)) if error.kind() == ErrorKind::NotFound => None,
            Ok(old) if old.kind == FileKind::Directory => return Err(rustix::io::Errno::ISDIR.into()),
            Ok(old) if old.kind != FileKind::Regular => {
                return Err(OsFailure::invalid("it is not a regular file"));
            }
            old => Some(old?),
        };
        let temporary = self.temporary_path(path.clone())?;
        let flags = OpenFlags::WRITE | OpenFlags::CREATE | OpenFlags::EXCLUSIVE;
        let opened = self.open_file(&temporary, flags, if old.is_some() { 0o600 } else { mode })?;
        let replaced =
            self.fill(&opened, contents, &path, old).and_then(|()| self.rename(temporary.clone(), path));
        // A callback's call lasts for the run, so the host's own tidying would come late.
        replaced.inspect_err(|_| drop(self.remove_file(temporary)))
    }

    fn fill(&mut self, new: &OpenFile, contents: &[u8], path: &str, old: Option<Metadata>) -> OsResult<()> {
        let mut file = new.file();
        file.write_all(contents)?;
        let Some(old) = old else { return Ok(()) };
        let own = file.metadata()?;
        if (own.uid(), own.gid()) != (old.uid, old.gid) {
            let refusal =
                |error: io::Error| io::Error::new(error.kind(), format!("can't keep its owner: {error}"));
            fchown(file, Some(old.uid), Some(old.gid)).map_err(refusal)?;
        }
        self.copy_attributes(path, file)?;
        file.set_permissions(Permissions::from_mode(old.mode))?;
        // Some file systems report a full disk only now.
        Ok(file.sync_all()?)
    }

    fn copy_attributes(&mut self, path: &str, file: &File) -> OsResult<()> {
        let names = match self.list_extended_attributes(path.to_owned(), NoFollow) {
            Err(OsFailure::Reported(error)) if error.kind() == ErrorKind::Unsupported => return Ok(()),
            names => names?,
        };
        // The folder's default would let in users that the old file kept out. There may be none to remove.
        fremovexattr(file, ACL).ok();
        for name in names.into_iter().filter(|name| !NOT_KEPT.contains(&name.as_str())) {
            let content = self.get_extended_attribute(path.to_owned(), name.clone(), NoFollow)?;
            fsetxattr(file, os_string::decode(&name), &content, XattrFlags::empty())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::testing::{host_in, reported};
    use crate::world::World;

    #[test]
    fn the_old_file_keeps_its_mode_its_attributes_and_links_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let (mut host, real) = (host_in(World::Module, folder.path()), folder.path().join("real"));
        host.replace("real".into(), b"old".into(), 0o600).unwrap();
        assert_eq!(real.metadata().unwrap().mode() & 0o7777, 0o600);

        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        let has_attributes = rustix::fs::setxattr(&real, "user.note", b"kept", XattrFlags::empty()).is_ok();
        std::os::unix::fs::symlink("real", folder.path().join("link")).unwrap();
        host.replace("link".into(), b"new".into(), 0o666).unwrap();
        assert_eq!(
            (fs::read(&real).unwrap(), real.metadata().unwrap().mode() & 0o7777),
            (b"new".into(), 0o640)
        );
        let note = host.get_extended_attribute("real".into(), "user.note".into(), NoFollow).ok();
        assert_eq!(note, has_attributes.then(|| b"kept".into()));
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn only_a_regular_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let mut host = host_in(World::Module, folder.path());
        std::os::unix::net::UnixListener::bind(folder.path().join("socket")).unwrap();
        let mut message = |path: &str| reported(host.replace(path.into(), Vec::new(), 0o600)).message;
        assert_eq!(message("."), "Is a directory");
        assert_eq!(message("socket"), "it is not a regular file");
        assert_eq!(message("missing/file"), "No such file or directory");
    }
}
