//! Has the operator edit a vault's text.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use drover_value::{Diagnostic, Result};

/// The text lies in a private folder, with the vault's own name so that the editor knows its type. The folder
/// goes with whatever the editor left in it, unless `store` fails.
pub fn edit(editor: &str, vault: &Path, text: &[u8], store: impl FnOnce(&[u8]) -> Result<()>) -> Result<()> {
    let folder = tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir();
    let folder =
        folder.map_err(|error| Diagnostic::new(format!("can't make a folder to edit in: {error}")))?;
    let draft = folder.path().join(vault.file_name().unwrap_or("vault".as_ref()));
    crate::save::save(&draft, text, super::PRIVATE)?;
    let status = crate::terminal::program(editor)?.arg(&draft).status();
    let failed =
        |cause: String| Diagnostic::new(format!("The editor '{editor}' {cause}, so nothing is changed."));
    let status = status.map_err(|error| failed(format!("can't start ({error})")).hint("set EDITOR"))?;
    if !status.success() {
        return Err(failed(format!("failed with {status}")));
    }
    store(&super::read(&draft)?).map_err(|cause| {
        cause.hint(format!("your text is kept, not encrypted, in {}", folder.keep().display()))
    })
}
