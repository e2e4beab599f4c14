use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_document::Loader;
use drover_inventory::{Group, Host, Inventory, VarsFolder};
use drover_template::Templar;
use drover_value::{Layering, Map, Result};
use foldhash::HashMap;
use parking_lot::RwLock;

use crate::inventory::InventoryVariables;
use crate::{Change, FactCache, Learned, Rank};

/// What is the same for every host and task of a run.
pub struct RunVariables {
    pub extra: Map,
    /// Such as `ansible_check_mode`. Nothing can override them.
    pub magic: Map,
    /// Whether facts are variables of their own as well as entries of `ansible_facts`.
    pub inject_facts: bool,
    pub layering: Layering,
    pub fact_cache: Option<FactCache>,
}

/// Every variable that doesn't come from a playbook's text.
pub struct Store {
    pub(crate) templar: Arc<Templar>,
    pub(crate) run: RunVariables,
    loader: Arc<Loader>,
    inventory: RwLock<Arc<InventoryVariables>>,
    learned: RwLock<HashMap<Arc<str>, Learned>>,
}

impl Store {
    pub fn new(
        templar: Arc<Templar>,
        loader: Arc<Loader>,
        inventory: Inventory,
        run: RunVariables,
    ) -> Arc<Self> {
        let inventory = InventoryVariables::new(Arc::new(inventory), PathBuf::new(), Vec::new());
        let inventory = RwLock::new(Arc::new(inventory));
        Arc::new(Self { templar, run, loader, inventory, learned: RwLock::default() })
    }

    /// Sets `playbook_dir`, whose `group_vars` and `host_vars` then count.
    pub fn enter_playbook(&self, folder: &Path) -> Result<()> {
        let current = self.inventory_variables();
        if current.playbook_folder == folder {
            return Ok(());
        }
        self.rebuild(current.inventory.clone(), folder)
    }

    pub fn replace_inventory(&self, inventory: Inventory) -> Result<()> {
        self.rebuild(Arc::new(inventory), &self.inventory_variables().playbook_folder)
    }

    /// Changes a copy of the inventory, which then takes its place: make many changes in one call.
    pub fn change_inventory(&self, change: impl FnOnce(&mut Inventory) -> Result<()>) -> Result<()> {
        let mut current = self.inventory.write();
        let mut inventory = Inventory::clone(&current.inventory);
        change(&mut inventory)?;
        let (playbook_folder, folders) = (current.playbook_folder.clone(), current.folders.clone());
        *current = Arc::new(InventoryVariables::new(Arc::new(inventory), playbook_folder, folders));
        Ok(())
    }

    pub fn inventory(&self) -> Arc<Inventory> {
        self.inventory.read().inventory.clone()
    }

    pub fn learned(&self, host: &Arc<str>) -> Learned {
        let known = self.learned.read().get(host).cloned();
        match known {
            None if self.run.fact_cache.is_some() => {
                let recalled = self.recall(host);
                self.learned.write().entry(host.clone()).or_insert(recalled).clone()
            }
            known => known.unwrap_or_default(),
        }
    }

    fn recall(&self, host: &Arc<str>) -> Learned {
        let mut learned = Learned::default();
        if let Some(cache) = &self.run.fact_cache {
            learned.apply(&Change::Facts(cache.get(host)), self.run.layering);
        }
        learned
    }

    /// A host's facts, as variables of their own.
    pub fn facts(&self, host: &Arc<str>) -> Map {
        self.learned(host).injected
    }

    /// Drop the host's views first, or what it has learned is copied.
    pub fn record(&self, host: &Arc<str>, change: &Change) {
        self.learned
            .write()
            .entry(host.clone())
            .or_insert_with(|| self.recall(host))
            .apply(change, self.run.layering);
        match (change, &self.run.fact_cache) {
            (Change::Facts(facts), Some(cache)) if !facts.is_empty() => cache.add(host, facts),
            (Change::ClearFacts, Some(cache)) => cache.clear(host),
            _ => {}
        }
    }

    /// What `drover inventory` shows of a host: for an export, only what is set on the host itself.
    pub fn host_variables(&self, host: &Arc<Host>, export: bool) -> Result<Map> {
        let (host, facts) = (self.inventory_variables().of(host)?, self.facts(&host.name));
        let is_shown = |rank: &Rank| !export || matches!(rank, Rank::InventoryHost | Rank::HostVars);
        let layers = host.layers.iter().filter(|(rank, _)| is_shown(rank)).map(|(_, layer)| layer);
        Ok(self.run.layering.flatten(layers.chain([&facts, &self.run.extra].into_iter().filter(|_| !export))))
    }

    /// What the inventory and `group_vars` set on the group itself.
    pub fn group_variables(&self, group: &Group) -> Result<Map> {
        let folders = &self.inventory_variables().folders;
        let files = folders.iter().map(|folder| folder.group(&group.name)).collect::<Result<Vec<_>>>()?;
        Ok(self.run.layering.flatten(group.vars.layers().chain(files.iter().flatten())))
    }

    pub(crate) fn inventory_variables(&self) -> Arc<InventoryVariables> {
        self.inventory.read().clone()
    }

    fn rebuild(&self, inventory: Arc<Inventory>, playbook_folder: &Path) -> Result<()> {
        let paths = inventory.folders().iter().map(PathBuf::as_path).chain([playbook_folder]);
        let folders = paths.map(|path| VarsFolder::new(path, self.loader.clone()).map(Arc::new));
        let folders = folders.collect::<Result<_>>()?;
        *self.inventory.write() =
            Arc::new(InventoryVariables::new(inventory, playbook_folder.into(), folders));
        Ok(())
    }
}
