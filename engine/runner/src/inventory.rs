//! A run's inventory: reading it, and `--limit`.

use std::collections::HashSet;
use std::sync::Arc;

use drover_inventory::{Inventory, Surroundings};
use drover_template::Scope;
use drover_value::{Diagnostic, Result};
use drover_vars::Change;

use crate::Run;
use crate::actions::InventoryChange;

impl Run {
    pub(crate) fn load_inventory(&self) -> Result<()> {
        let scope = self.bare_view().into_scope();
        let inventory = Inventory::load(&Surroundings {
            settings: &self.settings().inventory,
            loader: &self.services.loader,
            warn: &self.events().warner(),
            scope: &|variables| {
                Scope::new(scope.templar().clone(), Arc::new(variables), scope.plugins().clone())
            },
            facts: &|host| self.store().facts(host),
            extra: &self.options.extra_variables,
        })?;
        self.store().replace_inventory(inventory)
    }

    /// `--flush-cache`.
    pub(crate) fn flush_facts(&self) {
        let inventory = self.store().inventory();
        let names = inventory.hosts().map(|host| host.name.clone()).chain(["localhost".into()]);
        names.for_each(|host| self.store().record(&host, &Change::ClearFacts));
    }

    /// `meta: refresh_inventory`.
    pub(crate) fn refresh_inventory(&self) -> Result<()> {
        self.services.loader.forget();
        self.load_inventory()?;
        let changes = std::mem::take(&mut *self.inventory_changes.lock());
        self.change_inventory(changes)
    }

    pub(crate) fn change_inventory(&self, changes: Vec<InventoryChange>) -> Result<()> {
        if !changes.is_empty() {
            self.store().change_inventory(|inventory| {
                changes.iter().try_for_each(|change| change.apply(inventory))
            })?;
            self.inventory_changes.lock().extend(changes);
        }
        Ok(())
    }

    /// Refuses a `--limit` that leaves no host of an inventory that has some.
    pub fn check_limit(&self) -> Result<()> {
        let inventory = self.services.store.inventory();
        if inventory.hosts().next().is_none() && self.settings().inventory.localhost_warning {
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
    pub fn limit(&self, inventory: &Inventory) -> Result<Option<HashSet<Arc<str>>>> {
        let Some(pattern) = &self.options.limit else { return Ok(None) };
        let hosts = inventory.select_limit(pattern, &self.events().warner())?;
        Ok(Some(hosts.iter().map(|host| host.name.clone()).collect()))
    }
}
