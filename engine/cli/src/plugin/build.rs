//! `drover plugin build`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use drover_authoring::Project;
use drover_settings::Settings;
use drover_value::{Result, Warn};

use crate::save::{Mode, save};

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
    save(&output, &project.build(&cache_folder()?)?, Mode::New(0o666))?;
    Ok(vec![format!("built {}", output.display())])
}

pub(super) fn cache_folder() -> Result<PathBuf> {
    Ok(Settings::load(&(Arc::new(drop) as Warn))?.cache_dir)
}
