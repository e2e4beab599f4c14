//! A run's inventory: reading it, and `--limit`.

use std::collections::HashSet;
use std::sync::Arc;

use drover_inventory::Inventory;
use drover_value::{Diagnostic, Result};

use crate::Run;

impl Run {
    pub(crate) fn load_inventory(&self) -> Result<()> {
        let settings = &self.settings().inventory;
        let mut inventory =
            Inventory::load(&settings.sources, &self.services.loader, &self.events().warner())?;
        inventory.mismatch = settings.host_pattern_mismatch;
        self.store().replace_inventory(inventory)
    }

    /// `meta: refresh_inventory`.
    pub(crate) fn refresh_inventory(&self) -> Result<()> {
        self.services.loader.forget();
        self.load_inventory()
    }

    /// Refuses a `--limit` that leaves no host of an inventory that has some.
    pub fn check_limit(&self) -> Result<()> {
        let inventory = self.services.store.inventory();
        if inventory.hosts().next().is_none() {
            self.events().warn(Diagnostic::new(
                "provided hosts list is empty, only localhost is available. Note that the implicit localhost does not match 'all'",
            ));
        }
        match self.limit(&inventory)? {
            Some(limit) if limit.is_empty() && inventory.hosts().next().is_some() => Err(Diagnostic::new(
                "Specified inventory, host pattern and/or --limit leaves us with no hosts to target.",
            )),
            _ => Ok(()),
        }
    }

    /// The names that `--limit` leaves.
    pub(crate) fn limit(&self, inventory: &Inventory) -> Result<Option<HashSet<Arc<str>>>> {
        let Some(pattern) = &self.options.limit else { return Ok(None) };
        let hosts = inventory.select_limit(pattern, &self.events().warner())?;
        Ok(Some(hosts.iter().map(|host| host.name.clone()).collect()))
    }
}
