use std::collections::HashMap;
use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::{Inventory, Surroundings};
use drover_settings::{Environment, Settings};
use drover_value::{Map, Result, Warn};

/// With the default settings. Sources that need templates are tested through the executable.
pub fn load(sources: &[String], warn: &Warn) -> Result<Inventory> {
    let variables = HashMap::from([("ANSIBLE_CONFIG".into(), "/dev/null".into())]);
    let mut settings =
        Settings::load_in(&Environment { variables, current_dir: "/".into() }, warn)?.inventory;
    settings.sources = sources.to_owned();
    Inventory::load(&Surroundings {
        settings: &settings,
        loader: &Arc::new(Loader::new(warn.clone())),
        warn,
        scope: &|_| panic!("no source here has templates"),
        facts: &|_| Map::new(),
        extra: &Map::new(),
    })
}
