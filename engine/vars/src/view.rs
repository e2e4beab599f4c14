//! Variable precedence.

use std::net::IpAddr;
use std::sync::Arc;

use drover_inventory::Host;
use drover_template::{Plugins, Scope, Variables};
use drover_value::{Map, Result, Value};
use indexmap::IndexSet;

use crate::hostvars::HostVars;
use crate::inventory::{HostVariables, InventoryVariables};
use crate::{Change, Layers, Learned, Store};

/// What a playbook's text gives a task, from the lowest precedence up.
#[derive(Clone, Debug, Default)]
pub struct TaskLayers {
    /// The connection's settings under their variables' names, for templates that ask.
    pub fallbacks: Map,
    /// Roles' defaults. Inventory variables and facts rank next.
    pub defaults: Layers,
    /// The play's `vars` and `vars_files`.
    pub play: Layers,
    /// Those of roles, blocks and the task. `include_vars`, `set_fact` and `register` rank next.
    pub variables: Layers,
    /// Those of roles and includes. Extra variables rank next.
    pub parameters: Layers,
    /// Such as `role_path` and `ansible_play_hosts`.
    pub magic: Map,
}

/// The variables of one host in one task, as they were when the view was made. Without a task it
/// is what `hostvars` shows, and without a host what a play's own keywords see.
#[derive(Clone)]
pub struct View {
    store: Arc<Store>,
    plugins: Arc<dyn Plugins>,
    inventory: Arc<InventoryVariables>,
    host: Option<Arc<HostVariables>>,
    learned: Learned,
    task: Option<Arc<TaskLayers>>,
    locals: Map,
}

const HOST_MAGIC: [&str; 4] =
    ["inventory_hostname", "inventory_hostname_short", "group_names", "ansible_facts"];
const SHARED_MAGIC: [&str; 3] = ["playbook_dir", "groups", "hostvars"];

impl View {
    pub fn new(store: &Arc<Store>, plugins: Arc<dyn Plugins>, task: Option<Arc<TaskLayers>>) -> Self {
        let (store, inventory) = (store.clone(), store.inventory_variables());
        Self { store, plugins, inventory, host: None, learned: Learned::default(), task, locals: Map::new() }
    }

    /// The same task as another host sees it. This fails if a file of the host's can't be read.
    pub fn of(&self, host: &Arc<Host>) -> Result<Self> {
        let learned = self.store.learned(&host.name);
        Ok(Self { host: Some(self.inventory.of(host)?), learned, locals: Map::new(), ..self.clone() })
    }

    pub fn with_task(&self, task: TaskLayers) -> Self {
        Self { task: Some(Arc::new(task)), ..self.clone() }
    }

    /// Defines a variable above all others and in this view alone, as a loop does its item.
    pub fn set_local(&mut self, name: impl Into<Value>, value: impl Into<Value>) {
        self.locals.insert(name, value);
    }

    pub fn unset_local(&mut self, name: &str) {
        self.locals.remove(name);
    }

    /// Shows a change in this view alone, before it is recorded.
    pub fn preview(&mut self, change: &Change) {
        self.learned.apply(change);
    }

    pub fn scope(&self) -> Scope {
        self.clone().into_scope()
    }

    pub fn into_scope(self) -> Scope {
        let (templar, plugins) = (self.store.templar.clone(), self.plugins.clone());
        Scope::new(templar, Arc::new(self), plugins)
    }

    /// The winning definition, leaving out what the engine supplies.
    pub fn defined(&self, name: &str) -> Option<&Value> {
        self.layers().rev().find_map(|layer| layer.get(name))
    }

    pub(crate) fn inventory(&self) -> &InventoryVariables {
        &self.inventory
    }

    /// The order of precedence, from the lowest up.
    fn layers(&self) -> impl DoubleEndedIterator<Item = &Map> {
        let task =
            |part: fn(&TaskLayers) -> &Layers| self.task.iter().flat_map(move |task| part(task).iter());
        task(|task| &task.defaults)
            .chain(self.host.iter().flat_map(|host| host.layers.iter()))
            .chain(self.store.run.inject_facts.then_some(&self.learned.injected))
            .chain(task(|task| &task.play))
            .chain(task(|task| &task.variables))
            .chain([&self.learned.included, &self.learned.set])
            .chain(task(|task| &task.parameters))
            .chain([&self.store.run.extra, &self.store.run.magic])
            .chain(self.task.iter().map(|task| &task.magic))
            .chain([&self.locals])
    }

    fn shared_magic(&self, name: &str) -> Option<Value> {
        match name {
            "playbook_dir" => Some(self.inventory.playbook_folder.to_string_lossy().as_ref().into()),
            "groups" => Some(self.inventory.groups().clone().into()),
            "hostvars" => {
                let (learned, locals) = Default::default();
                let nobody = Self { host: None, task: None, learned, locals, ..self.clone() };
                Some(Value::Lazy(Arc::new(HostVars(nobody))))
            }
            _ => None,
        }
    }

    fn host_magic(&self, name: &str) -> Option<Value> {
        let HostVariables { host, group_names, .. } = self.host.as_deref()?;
        match name {
            "inventory_hostname" => Some(host.name.clone().into()),
            "inventory_hostname_short" => Some(short_name(&host.name).into()),
            "group_names" => Some(group_names.clone()),
            "ansible_facts" => Some(self.learned.facts.clone().into()),
            _ => None,
        }
    }

    fn fallback(&self, name: &str) -> Option<Value> {
        let task = self.task.as_ref()?;
        let alias = match name {
            "ansible_host" => "ansible_ssh_host",
            "ansible_user" => "ansible_ssh_user",
            "ansible_port" => "ansible_ssh_port",
            "ansible_ssh_host" => "ansible_host",
            "ansible_ssh_user" => "ansible_user",
            "ansible_ssh_port" => "ansible_port",
            other => return task.fallbacks.get(other).cloned(),
        };
        let stated = self.defined(alias).or(task.fallbacks.get(name)).or(task.fallbacks.get(alias));
        stated.cloned().or_else(|| self.host_magic("inventory_hostname").filter(|_| name.ends_with("_host")))
    }
}

impl Variables for View {
    fn get(&self, name: &str) -> Option<Value> {
        let stated = || self.locals.get(name).or(self.task.as_ref()?.magic.get(name)).cloned();
        match self.shared_magic(name) {
            Some(magic) => stated().or(Some(magic)),
            None => {
                self.defined(name).cloned().or_else(|| self.host_magic(name)).or_else(|| self.fallback(name))
            }
        }
    }

    fn names(&self) -> Vec<Arc<str>> {
        let defined =
            self.layers().flat_map(Map::keys).filter_map(Value::as_text).map(|name| name.shared().clone());
        let of_host = self.host.iter().flat_map(|_| HOST_MAGIC);
        // Listed among a host's own, `hostvars` would make serialising it endless.
        let shared = SHARED_MAGIC.into_iter().filter(|name| self.task.is_some() || *name != "hostvars");
        let names: IndexSet<_> = defined.chain(of_host.chain(shared).map(Arc::from)).collect();
        names.into_iter().collect()
    }
}

fn short_name(name: &str) -> &str {
    match name.split_once('.') {
        Some((first, _)) if name.parse::<IpAddr>().is_err() => first,
        _ => name,
    }
}
