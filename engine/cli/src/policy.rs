//! Gathers what the operator allows: `drover.toml` and `--trust`.

use std::path::PathBuf;
use std::sync::Arc;

use drover_document::absolute_path;
use drover_grants::{Ceilings, FILE_NAME, GrantsFile};
use drover_plugin::{Catalog, Policy};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result};

use crate::flags::Engine;

/// `projects` are the playbooks' folders.
pub fn read(flags: &Engine, projects: &[PathBuf], settings: &Settings, catalog: Catalog) -> Result<Policy> {
    let ceilings = Arc::new(ceilings(flags, projects)?);
    let from_environment = std::env::var("DROVER_TRUST").unwrap_or_default();
    let names = flags.trust.iter().map(String::as_str).chain(from_environment.split(','));
    let trusted = names.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
    let mut reserved = vec![ceilings.file.path.clone(), settings.cache_dir.clone()];
    reserved.extend(settings.config_file.clone().into_iter().chain(std::env::current_exe()));
    Ok(Policy { ceilings, trusted, reserved, catalog: Arc::new(catalog), audited: flags.audit.is_some() })
}

fn ceilings(flags: &Engine, projects: &[PathBuf]) -> Result<Ceilings> {
    let folders = projects.iter().map(|project| absolute_path(project));
    let folders: Vec<PathBuf> = folders.collect::<Result<_>>()?;
    let project = folders.first().cloned().unwrap_or_default();
    if let Some(path) = &flags.grants {
        return Ok(Ceilings { file: GrantsFile::read(path)?, project });
    }
    // Passing a file over would lift its ceilings.
    if let Some(other) = folders.iter().find(|folder| **folder != project && folder.join(FILE_NAME).exists())
    {
        let cause = format!(
            "a run has one {FILE_NAME}, and that in {} is not beside its first playbook",
            other.display()
        );
        return Err(Diagnostic::new(cause).hint("name the one to use with --grants"));
    }
    Ok(Ceilings { file: GrantsFile::beside(&project)?, project })
}
