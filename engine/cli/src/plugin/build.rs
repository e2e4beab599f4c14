//! `drover plugin build`.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use drover_authoring::Project;
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Warn};

#[derive(Args)]
pub struct Flags {
    /// The folder with the plugin's plugin.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where to put it [default: DIR's name with .wasm, here]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let project = Project::open(&flags.folder)?;
    let output = flags.output.clone().unwrap_or_else(|| project.file_name().into());
    project.check_output(&output)?;
    let saved = save(&output, &project.build(&cache_folder()?)?);
    saved.map_err(|error| Diagnostic::new(format!("can't write {}: {error}", output.display())))?;
    Ok(vec![format!("built {}", output.display())])
}

pub(super) fn cache_folder() -> Result<PathBuf> {
    Ok(Settings::load(&(Arc::new(drop) as Warn))?.cache_dir)
}

/// All at once, so that a run that is starting never reads half a package.
fn save(path: &Path, package: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return fs::write(path, package);
    }
    let path = drover_grants::real_path(&std::path::absolute(path)?)?;
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut draft =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    draft.write_all(package)?;
    Ok(draft.persist(path).map(drop)?)
}
