//! `drover shims`.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use clap::Args;
use drover_value::{Diagnostic, Result};

use crate::twins::TWINS;

#[derive(Args)]
pub struct Flags {
    /// Where the links go. Put it first on PATH
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Replace Ansible's own commands, if they are there
    #[arg(short, long)]
    force: bool,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let (drover, links) = (crate::plugin::drover()?, TWINS.map(|(name, _)| flags.folder.join(name)));
    let is_shim = |link: &Path| link.read_link().is_ok_and(|target| target.file_name() == drover.file_name());
    if let Some(other) =
        links.iter().find(|link| !flags.force && link.symlink_metadata().is_ok() && !is_shim(link))
    {
        let cause = Diagnostic::new(format!("{} is there already, and is not drover", other.display()));
        return Err(cause.hint("choose another folder, or replace it with --force"));
    }
    let make = |link: &PathBuf| {
        std::fs::create_dir_all(&flags.folder)?;
        let draft = tempfile::Builder::new().make_in(&flags.folder, |path| symlink(&drover, path))?;
        draft.persist(link).map_err(std::io::Error::from)
    };
    let report = |link: &PathBuf| match make(link) {
        Ok(()) => Ok(format!("linked {}", link.display())),
        Err(error) => Err(Diagnostic::new(format!("can't make {}: {error}", link.display()))),
    };
    links.iter().map(report).collect()
}
