//! The variables that an inventory and its `group_vars` and `host_vars` folders give each host.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use drover_inventory::{Group, Host, Inventory, VarsFolder};
use drover_value::{Map, Result, Value};
use foldhash::HashMap;
use parking_lot::RwLock;

use crate::Rank;

/// One state of the inventory, seen from one playbook's folder.
pub(crate) struct InventoryVariables {
    pub inventory: Arc<Inventory>,
    pub playbook_folder: PathBuf,
    /// Those beside the inventory's sources, then the one beside the playbook.
    pub folders: Vec<Arc<VarsFolder>>,
    hosts: RwLock<HashMap<Arc<str>, Arc<HostVariables>>>,
    groups: OnceLock<Map>,
}

pub(crate) struct HostVariables {
    pub host: Arc<Host>,
    pub layers: Vec<(Rank, Map)>,
    pub group_names: Value,
}

impl InventoryVariables {
    pub fn new(inventory: Arc<Inventory>, playbook_folder: PathBuf, folders: Vec<Arc<VarsFolder>>) -> Self {
        Self { inventory, playbook_folder, folders, hosts: RwLock::default(), groups: OnceLock::new() }
    }

    /// The `groups` variable.
    pub fn groups(&self) -> &Map {
        self.groups.get_or_init(|| self.inventory.group_members())
    }

    pub fn of(&self, host: &Arc<Host>) -> Result<Arc<HostVariables>> {
        if let Some(known) = self.hosts.read().get(&host.name) {
            return Ok(known.clone());
        }
        // The caller's copy may be from before an `add_host` or `group_by`.
        let host = self.inventory.host(&host.name).unwrap_or(host);
        let groups = self.inventory.groups_of(host);
        let mut names: Vec<_> = groups.iter().skip(1).map(|group| group.name.clone()).collect();
        names.sort();
        let layers = self.layers(host, &groups)?;
        let variables =
            Arc::new(HostVariables { host: host.clone(), layers, group_names: Value::from_iter(names) });
        self.hosts.write().insert(host.name.clone(), variables.clone());
        Ok(variables)
    }

    /// `groups` begins with `all`, whose files rank above every group in the inventory itself.
    fn layers(&self, host: &Host, groups: &[&Group]) -> Result<Vec<(Rank, Map)>> {
        let mut layers = Vec::new();
        let mut add = |rank: Rank, maps: Vec<Map>| {
            layers.extend(maps.into_iter().filter(|map| !map.is_empty()).map(|map| (rank.clone(), map)));
        };
        for group in groups {
            add(Rank::InventoryGroup(group.name.clone()), group.vars.layers().cloned().collect());
        }
        let (all, others) = groups.split_at(groups.len().min(1));
        for tier in [all, others] {
            for folder in &self.folders {
                for group in tier {
                    add(Rank::GroupVars(group.name.clone()), folder.group(&group.name)?);
                }
            }
        }
        add(Rank::InventoryHost, host.vars.layers().cloned().collect());
        for folder in &self.folders {
            add(Rank::HostVars, folder.host(&host.name)?);
        }
        Ok(layers)
    }
}
