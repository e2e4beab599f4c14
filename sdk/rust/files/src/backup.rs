use drover_sdk::fs::{self, File, Links};
use drover_sdk::{Context, Result};

use crate::{Replacement, Writing};

/// Copies a file to a name beside it such as `app.conf.4711.2025-01-31@23:59:59~`, with its owner,
/// mode and times, and returns that name.
pub fn back_up(path: &str) -> Result<String> {
    let backup = fs::backup_path(path)?;
    copy(path, &backup).with_context(|| format!("Could not make backup of {path} to {backup}"))?;
    Ok(backup)
}

fn copy(path: &str, backup: &str) -> Result<()> {
    let original = File::open(path)?;
    let metadata = original.metadata()?;
    let writing = Writing::default();
    let replacement = Replacement::begin(backup, &writing)?.modelled_on(path, metadata);
    replacement.write_from(&original)?;
    replacement.commit()?;
    Ok(fs::set_times(backup, Some(metadata.accessed), Some(metadata.modified), Links::NoFollow)?)
}
