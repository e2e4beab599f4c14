//! The paths that the host gives a call beyond its grants.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use drover_grants::{Intent, Limit, has_reserved_name, real_parent};
use drover_value::Diagnostic;
use jiff::Timestamp;

use super::Place;
use crate::bindings::wit::fs::Links;
use crate::host::Host;
use crate::os_error::{OsFailure, OsResult};
use crate::os_string;

/// What the host holds for a path, in bytes, at a guess.
const PATH_WEIGHT: usize = 512;
const LONGEST_EXTENSION: usize = 31;

#[derive(Default)]
pub struct Own {
    pub scratch: Option<PathBuf>,
    /// Removed when the call ends.
    temporary: HashSet<PathBuf>,
    backups: HashSet<PathBuf>,
    /// Directories that it made on the way to a grant. It may set their attributes, but not fill them.
    pub parents: HashSet<PathBuf>,
}

impl Own {
    pub fn allow(&self, path: &Path, intent: Intent) -> bool {
        let is_own = |part: &Path| {
            self.scratch.as_deref() == Some(part)
                || self.temporary.contains(part)
                || self.backups.contains(part)
        };
        // A granted folder can be renamed to one of these.
        path.ancestors().any(is_own) && !has_reserved_name(path)
            || intent != Intent::Change && self.parents.contains(path)
    }
}

impl Drop for Own {
    fn drop(&mut self) {
        let left = self.temporary.iter().filter(|path| path.symlink_metadata().is_ok());
        left.filter_map(|path| Place::exactly(path)).for_each(|place| drop(place.remove_all()));
    }
}

impl Host {
    /// Hidden, so that no `conf.d/*` reads it, and with the extension, which validators may look at.
    pub(super) fn name_temporary(&mut self, beside: &str) -> OsResult<String> {
        let path = self.locate_replaced(beside)?;
        let mut name = format!(".drover-{:016x}", getrandom::u64().map_err(Diagnostic::new)?);
        if let Some(extension) = path.extension().filter(|extension| extension.len() <= LONGEST_EXTENSION) {
            name = format!("{name}.{}", os_string::encode(extension));
        }
        self.files.own.temporary.insert(path.with_file_name(os_string::decode(&name)));
        Ok(sibling(beside, &name))
    }

    pub(super) fn name_backup(&mut self, of: &str) -> OsResult<String> {
        let path = self.locate_replaced(of)?;
        // Where Ansible has its process id. One agent may back up a file twice in a second.
        let number = getrandom::u32().map_err(Diagnostic::new)? % 1_000_000_000;
        let time = Timestamp::now().to_zoned_datetime(self.zone()).strftime("%Y-%m-%d@%H:%M:%S");
        let name = format!("{}.{number}.{time}~", os_string::encode(path.file_name().unwrap_or_default()));
        self.files.own.backups.insert(path.with_file_name(os_string::decode(&name)));
        Ok(sibling(of, &name))
    }

    fn locate_replaced(&mut self, path: &str) -> OsResult<PathBuf> {
        let (own, rights) = (&self.files.own, &self.gate.rights);
        if (own.temporary.len() + own.backups.len()) * PATH_WEIGHT > rights.limits.memory_bytes() {
            return Err(rights.passed(Limit::MemoryMib, "it has too many temporary files".into()).into());
        }
        let last = path.trim_end_matches('/').rsplit('/').next().map(OsStr::new);
        let real =
            real_parent(&self.place(path.trim_end_matches('/'), Intent::Change, Links::NoFollow)?.path)?;
        if last.is_some_and(|name| name == "." || name == "..")
            || self.files.own.scratch.as_ref() == Some(&real)
        {
            return Err(OsFailure::invalid("that path can't be replaced"));
        }
        // Judged again, since it was resolved again.
        self.judge(&real, Intent::Change)?;
        Ok(real)
    }
}

/// Spelt as the guest spelt the path, since it may show it to the user.
fn sibling(path: &str, name: &str) -> String {
    let folder_length = path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
    format!("{}{name}", &path[..folder_length])
}
