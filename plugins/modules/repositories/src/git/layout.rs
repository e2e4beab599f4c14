//! Where a clone keeps its repository, and `separate_git_dir`.

use drover_files::{Tool, directory, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Context, Result, bail, error};

use super::repository::Repository;
use crate::client::exists;

const POINTER_START: &str = "gitdir: ";

impl Repository<'_> {
    /// Its real path. It need not exist.
    pub fn git_directory(&self) -> Result<String> {
        let usual = if self.task.bare { self.path.to_owned() } else { path::join(self.path, ".git") };
        if !fs::find(&usual, Links::Follow)?.is_some_and(|metadata| metadata.is_file()) {
            return Ok(fs::real_path(&usual)?);
        }
        let pointer = decode_os_text(&fs::read(&usual)?);
        let named = pointer.trim_end().strip_prefix(POINTER_START).map(|named| path::join(self.path, named));
        match named.filter(|named| directory::is_directory(named)) {
            Some(named) => Ok(fs::real_path(&named)?),
            None => Err(error!(
                "Current repo does not have a valid reference to a separate Git dir or it refers to the invalid path"
            )
            .with("details", format!("{usual} must read `{POINTER_START}DIRECTORY`, and that must exist"))),
        }
    }

    pub fn move_git_directory(&self, old: &str, new: &str, check_mode: bool) -> Result<()> {
        if exists(new) {
            bail!("Separate-git-dir path {new} already exists.");
        }
        if check_mode {
            return Ok(());
        }
        // Unlike a rename, this can cross file systems.
        let mover = Tool::require("mv")?;
        let failed = || format!("Unable to move git dir to {new}");
        mover.with([old, new]).check().with_context(failed)?;
        let pointer = encode_os_text(&format!("{POINTER_START}{new}"));
        let mode = 0o666 & !self.task.umask()?.unwrap_or_default();
        if let Err(cause) = fs::replace(&path::join(self.path, ".git"), &pointer, mode) {
            mover.with([new, old]).check()?;
            return Err(cause).with_context(failed);
        }
        Ok(())
    }
}
