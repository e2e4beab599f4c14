//! The gate for files: from the path that a guest names to a place that it may use.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::{Act, Capability, Intent, Reach};
use drover_value::{Diagnostic, Result};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

use super::place::{Place, is_in_process};
use crate::bindings::wit::fs::Links;
use crate::host::Host;
use crate::os_error::{OsFailure, OsResult};
use crate::world::{Interface, World};
use crate::{limits, os_string};

impl Host {
    pub(in crate::host) fn place(&mut self, path: &str, intent: Intent, links: Links) -> OsResult<Place> {
        let (path, follows) = (self.absolute(path)?, links == Links::Follow);
        if self.has_ordinary_access(intent) {
            self.admit(&path, intent)?;
            return Ok(Place::ordinary(path, follows));
        }
        let (real, place) = Place::walk(&path, follows);
        // Only the kernel can follow a process's links. A bundled plugin may, on the path that it was given.
        if is_in_process(&real) && !self.gate.rights.is_wary() {
            self.admit(&path, intent)?;
            return Ok(Place::ordinary(path, follows));
        }
        self.admit(&real, intent)?;
        Ok(place?)
    }

    /// A relative path starts from the call's directory.
    pub(in crate::host) fn absolute(&self, path: &str) -> io::Result<PathBuf> {
        let path = PathBuf::from(os_string::decode(path));
        match &self.files.directory {
            // An empty path names nothing, and must not come to mean the directory.
            _ if path.as_os_str().is_empty() => Err(Errno::NOENT.into()),
            _ if path.is_absolute() => Ok(path),
            Some(directory) => Ok(directory.join(path)),
            None => Ok(std::env::current_dir()?.join(path)),
        }
    }

    /// Decides on a path whose links are resolved, and records that. To look where it may not is an
    /// error for the guest. Anything else that is denied ends the call.
    pub(in crate::host) fn admit(&mut self, path: &Path, intent: Intent) -> OsResult<()> {
        self.permit(Interface::Fs)?;
        let (verdict, only_looked) = (self.judge(path, intent), intent == Intent::Look);
        let subject = || os_string::encode(path);
        let is_temporary = self.gate.rights.audited && self.files.own.allow(path, Intent::Change);
        let act =
            |allowed| Act { only_looked, is_temporary, ..Act::new(intent.capability(), &subject(), allowed) };
        self.gate.record(verdict.is_ok(), act)?;
        verdict
            .map_err(|denial| if only_looked { self.refuse_look(path, denial).into() } else { denial.into() })
    }

    /// Plugins pass this on as their own failure, so it has the remedy in it.
    fn refuse_look(&mut self, path: &Path, mut denial: Diagnostic) -> io::Error {
        let reach = self.reach();
        let bundled = reach.layers().next().filter(|(request, _)| !request.wary);
        // A bundled module that writes looks first, and reading alone would not get it far.
        if bundled.is_some_and(|(request, _)| !request.lists.get(Capability::Write).is_empty()) {
            denial = reach.judge(path, Intent::Change).err().unwrap_or(denial);
        }
        let hint = denial.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        let message = format!("Permission denied: it may not look at {path:?}{hint}");
        // It may take the refusal to mean that nothing is there, which is harmless only in a search of `PATH`.
        let is_search =
            path.parent().is_some_and(|folder| folder.ends_with("bin") || folder.ends_with("sbin"));
        if bundled.is_some() && self.gate.rights.is_wary() && !is_search {
            self.log.warn(&message);
        }
        io::Error::new(io::ErrorKind::PermissionDenied, message)
    }

    pub(in crate::host) fn judge(&mut self, path: &Path, intent: Intent) -> Result<()> {
        let changes = intent.capability() == Capability::Write;
        if changes {
            self.check_may_change(path)?;
        }
        if self.has_ordinary_access(intent) || self.files.own.allow(path, intent) {
            return Ok(());
        }
        if changes && self.gate.rights.read_only {
            let cause = Diagnostic::denied(format!("it may not write {path:?} in check mode"));
            return Err(cause.hint("`check_mode: false` on the task lets it make changes"));
        }
        self.reach().judge(path, intent)
    }

    pub(super) fn check_may_change(&self, path: &Path) -> Result<()> {
        if self.world == World::Filter {
            let message = format!("filters and tests may not change files, such as '{}'", path.display());
            return Err(Diagnostic::denied(message).hint("a lookup or a module may"));
        }
        Ok(())
    }

    /// For a link that is about to be made at a place, or moved there.
    pub(super) fn admit_link(&mut self, place: &Place, text: &Path) -> Result<()> {
        if self.has_ordinary_access(Intent::Change) {
            return Ok(());
        }
        self.reach().judge_link(&place.path, text).or_else(|denial| {
            let destination = os_string::encode(place.path.with_file_name("").join(text));
            self.gate.record(false, |allowed| Act::new(Capability::Write, &destination, allowed))?;
            Err(denial.during(format_args!("a link at {:?} would lead its grant elsewhere", place.path)))
        })
    }

    pub(in crate::host) fn reach(&mut self) -> Arc<Reach> {
        if let Some(reach) = &self.gate.reach {
            return reach.clone();
        }
        let reach = Reach::new(self.gate.rights.clone(), &mut |entry| {
            let expanded = self.expand_granted(entry).ok();
            expanded.and_then(|path| self.absolute(&path).ok()).unwrap_or_default()
        });
        self.gate.reach.insert(Arc::new(reach)).clone()
    }

    /// A pipe that nobody opens would hold a third party's call for ever, so those never wait.
    pub(super) fn open_at(&self, place: &Place, mut flags: OFlags, mode: Mode) -> io::Result<File> {
        flags.set(OFlags::NONBLOCK, self.gate.rights.is_wary());
        Ok(place.open(flags | OFlags::NOCTTY, mode)?.into())
    }

    /// Opening a pipe would otherwise wait for a writer.
    pub fn open_without_waiting(&mut self, path: &str) -> OsResult<File> {
        let place = self.place(path, Intent::Read, Links::Follow)?;
        Ok(place.open(OFlags::NONBLOCK | OFlags::NOCTTY, Mode::empty())?.into())
    }

    pub(in crate::host) fn read_whole(&self, place: &Place) -> OsResult<Vec<u8>> {
        let (mut contents, most) = (Vec::new(), self.gate.rights.limits.output_bytes());
        self.open_at(place, OFlags::RDONLY, Mode::empty())?
            .take(most as u64 + 1)
            .read_to_end(&mut contents)?;
        if contents.len() > most {
            let what = format!("the file {}", place.path.display());
            return Err(OsFailure::Fatal(limits::too_much_output(&self.gate.rights, &what)));
        }
        Ok(contents)
    }

    pub(in crate::host) fn working_directory(&self) -> Option<&Path> {
        self.files.directory.as_deref()
    }

    fn has_ordinary_access(&self, intent: Intent) -> bool {
        let (rights, capability) = (&self.gate.rights, intent.capability());
        !(rights.read_only && capability == Capability::Write)
            && rights.layers.iter().all(|layer| layer.reaches_all(capability))
    }
}
