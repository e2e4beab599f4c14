use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use drover_value::{Diagnostic, Result};

#[derive(Clone, Copy)]
pub enum Mode {
    /// Less the umask.
    New(u32),
    /// That of the file that it replaces.
    Kept,
}

/// Writes a file all at once, so that nobody reads half of it and a failure loses nothing. Links are followed.
pub fn save(path: &Path, contents: &[u8], mode: Mode) -> Result<()> {
    replace(path, contents, mode)
        .map_err(|error| Diagnostic::new(format!("can't write {}: {error}", path.display())))
}

fn replace(path: &Path, contents: &[u8], mode: Mode) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    let path = drover_grants::real_path(&std::path::absolute(path)?)?;
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let permissions = Permissions::from_mode(if let Mode::New(bits) = mode { bits } else { 0o600 });
    let mut draft = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        // Only root can give a file away, and for anyone else the new owner is no surprise.
        fchown(&draft, Some(old.uid()), Some(old.gid())).unwrap_or_default();
        if let Mode::Kept = mode {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}
