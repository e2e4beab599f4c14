use std::path::{Component, Path, PathBuf};

use drover_value::{Diagnostic, Result};

/// The path from the root, with `.` and `..` worked out from its text alone, as Ansible does it:
/// links are not followed, and nothing needs to exist.
pub fn absolute_path(path: &Path) -> Result<PathBuf> {
    let full = std::path::absolute(path)
        .map_err(|error| Diagnostic::new(format!("could not resolve '{}': {error}", path.display())))?;
    let mut clean = PathBuf::new();
    for component in full.components() {
        match component {
            Component::ParentDir => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    Ok(clean)
}
