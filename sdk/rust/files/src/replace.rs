use drover_sdk::fs::{self, File, Links, Metadata, OpenFlags};
use drover_sdk::process::Output;
use drover_sdk::{Context, Error, ErrorKind, OsError, Result, error, system, warn};
use serde::{Deserialize, Serialize};

use crate::{AttributeChanges, Attributes, back_up, extended_attributes, path, program, selinux};

/// The parameters of the group `file_writing`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Writing {
    #[serde(default)]
    pub backup: bool,
    pub validate: Option<String>,
    #[serde(flatten)]
    pub attributes: Attributes,
}

/// A file's new contents, which take its place all at once or not at all.
///
/// They go to a hidden file beside it, which only its owner can open until it has its final owner
/// and mode. It keeps the old file's owner, mode and extended attributes, unless the task gives
/// others. Dropping this removes it. A link at the path is replaced, not followed, and other hard
/// links keep the old contents.
#[derive(Debug)]
pub struct Replacement<'a> {
    destination: &'a str,
    writing: &'a Writing,
    temporary: String,
    file: File,
    /// The file whose owner, mode and extended attributes it takes over.
    model: Option<(&'a str, Metadata)>,
    in_place: bool,
}

/// What [`Replacement::commit`] did besides writing.
#[derive(Clone, Debug, Default)]
pub struct Replaced {
    pub backup: Option<String>,
    /// How the attributes differ from the old file's, or from a new file's defaults.
    pub attributes: AttributeChanges,
}

impl<'a> Replacement<'a> {
    pub fn begin(destination: &'a str, writing: &'a Writing) -> Result<Self> {
        let old = fs::find(destination, Links::NoFollow)?.filter(|old| !old.is_symlink());
        let mut temporary =
            fs::temporary_path(destination).map_err(|cause| cannot_create(destination, &cause))?;
        let mut created = File::create_new(&temporary, 0o600);
        let in_place =
            created.as_ref().is_err_and(forbids_replacing) && writing.attributes.allows_unsafe_writes();
        if in_place {
            temporary = path::join(&fs::scratch_directory()?, path::file_name(&temporary));
            created = File::create_new(&temporary, 0o600);
        }
        let file = created.map_err(|cause| cannot_create(destination, &cause))?;
        Ok(Self { destination, writing, temporary, file, model: old.map(|old| (destination, old)), in_place })
    }

    pub(crate) fn modelled_on(mut self, path: &'a str, metadata: Metadata) -> Self {
        self.model = Some((path, metadata));
        self
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.file.write_bytes(bytes).with_context(|| format!("Could not write {}", self.destination))
    }

    /// Streams the rest of an open file.
    pub fn write_from(&self, source: &File) -> Result<()> {
        while let Some(chunk) = source.read_chunk()? {
            self.write(&chunk)?;
        }
        Ok(())
    }

    /// Sets the attributes, validates, makes the backup, and puts the file in place.
    pub fn commit(self) -> Result<Replaced> {
        self.commit_with(program::validation_failure, self.destination)
    }

    /// For modules that word a failed validation their own way, or back up under a link's name.
    pub(crate) fn commit_with(&self, failure: fn(&Output) -> Error, name: &str) -> Result<Replaced> {
        let attributes = self.set_attributes()?;
        if let Some(command) = self.writing.validate.as_deref().filter(|command| !command.is_empty()) {
            program::validate(command, &self.temporary, failure)?;
        }
        // Some file systems report a full disk only now. With no old file there is nothing to lose.
        if self.model.is_some() {
            self.file.sync().with_context(|| format!("Could not write {}", self.destination))?;
        }
        let has_backup = self.writing.backup && fs::find(name, Links::Follow)?.is_some();
        let backup = has_backup.then(|| back_up(name)).transpose()?;
        if self.in_place || !self.rename()? {
            return Ok(Replaced { backup, attributes: self.overwrite()? });
        }
        attributes.apply_flags(self.destination)?;
        Ok(Replaced { backup, attributes })
    }

    fn set_attributes(&self) -> Result<AttributeChanges> {
        let own = self.file.metadata()?;
        let inherited = match &self.model {
            Some((path, model)) => {
                self.keep_owner(&own, model)?;
                extended_attributes::copy(path, &self.temporary)?;
                Metadata { mode: model.mode, ..self.file.metadata()? }
            }
            None => {
                self.set_default_context()?;
                Metadata { mode: 0o666 & !system::identity().umask, ..own }
            }
        };
        let changes = self.writing.attributes.plan_from(&self.temporary, self.destination, &inherited)?;
        let mut steps = changes.clone();
        steps.mode = None;
        steps.apply_access(&self.temporary)?;
        match self.file.set_mode(changes.mode.unwrap_or_else(|| changes.mode_after_chown(&inherited))) {
            // File systems such as FAT have no modes, which matters only if the task asks for one.
            Err(error) if changes.mode.is_none() && is_refusal(&error) => {}
            other => other.context("chmod failed")?,
        }
        Ok(changes)
    }

    fn keep_owner(&self, own: &Metadata, model: &Metadata) -> Result<()> {
        if (own.uid, own.gid) == (model.uid, model.gid) {
            return Ok(());
        }
        match self.file.set_owner(Some(model.uid), Some(model.gid)) {
            // Only root can give a file away, and Ansible goes on without.
            Err(error) if is_refusal(&error) => {
                self.file.set_owner(None, Some(model.gid)).ok();
                warn(format!("The owner and group of {} could not both be kept.", self.destination));
                Ok(())
            }
            other => other.context("chown failed"),
        }
    }

    /// The policy may give the final name another context than its directory gave this one.
    fn set_default_context(&self) -> Result<()> {
        if selinux::context(&self.temporary).is_some()
            && let Some(context) = selinux::default_context(self.destination)
        {
            selinux::set_context(&self.temporary, &context)?;
        }
        Ok(())
    }

    /// Says whether it worked. If not, the task allows writing in place.
    fn rename(&self) -> Result<bool> {
        let Err(cause) = fs::rename(&self.temporary, self.destination) else { return Ok(true) };
        if forbids_replacing(&cause) && self.writing.attributes.allows_unsafe_writes() {
            return Ok(false);
        }
        let error = error!("Could not replace file {}: {cause}", self.destination);
        Err(if cause.kind == ErrorKind::Busy { error.hint(UNSAFE_WRITES_HINT) } else { error })
    }

    fn overwrite(&self) -> Result<AttributeChanges> {
        let attributes = &self.writing.attributes;
        let mode = self.file.metadata()?.mode;
        let source = File::open(&self.temporary)?;
        let destination = File::open_with(self.destination, OpenFlags::WRITE | OpenFlags::CREATE, mode)?;
        // A stricter mode must be there before the contents are.
        let mut changes = attributes.plan(self.destination)?;
        changes.apply_access(self.destination)?;
        drop(destination);
        let destination = File::create(self.destination, mode)?;
        while let Some(chunk) = source.read_chunk()? {
            destination
                .write_bytes(&chunk)
                .with_context(|| format!("Could not write {}", self.destination))?;
        }
        changes.apply_flags(self.destination)?;
        Ok(changes)
    }
}

impl Drop for Replacement<'_> {
    fn drop(&mut self) {
        // After a rename there is nothing left to remove.
        fs::remove_file(&self.temporary).ok();
    }
}

const UNSAFE_WRITES_HINT: &str = "`unsafe_writes: true` writes a file in place where it can't be replaced";

fn is_refusal(error: &OsError) -> bool {
    matches!(error.kind, ErrorKind::PermissionDenied | ErrorKind::Unsupported)
}

fn forbids_replacing(error: &OsError) -> bool {
    use ErrorKind::{Busy, CrossesDevices, NotFound, PermissionDenied, ReadOnlyFilesystem};
    // /proc answers an attempt to make a file with "not found".
    matches!(error.kind, Busy | CrossesDevices | NotFound | PermissionDenied | ReadOnlyFilesystem)
}

fn cannot_create(destination: &str, cause: &OsError) -> Error {
    let directory = Some(path::parent(destination)).filter(|parent| !parent.is_empty()).unwrap_or(".");
    match cause.kind {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            error!("Destination {directory} not writable").hint(UNSAFE_WRITES_HINT)
        }
        _ => error!("Could not make a temporary file in {directory}: {}", cause.message),
    }
}
