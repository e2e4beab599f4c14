//! Finds plugins where Ansible looks for them.

use std::path::PathBuf;

use drover_plugin::{Catalog, Kind};
use drover_settings::Settings;
use drover_value::{Result, Warn};

/// As in Ansible, the folders of the projects come before those of the settings.
pub fn gather(projects: &[PathBuf], settings: &Settings, warn: Warn) -> Result<Catalog> {
    let catalog = Catalog::new(drover_bundle::packages()?, warn);
    for project in projects {
        catalog.add_project(&drover_document::absolute_path(project)?)?;
    }
    for (kind, folders) in [
        (Kind::Module, &settings.library),
        (Kind::Filter, &settings.filter_plugins),
        (Kind::Test, &settings.test_plugins),
        (Kind::Lookup, &settings.lookup_plugins),
        (Kind::Callback, &settings.callback_plugins),
    ] {
        folders.iter().try_for_each(|folder| catalog.add_folder(kind, folder))?;
    }
    Ok(catalog)
}
