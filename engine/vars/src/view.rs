//! Variable precedence.

use std::sync::Arc;

use drover_inventory::{Host, short_name};
use drover_template::{Plugins, Scope, Variables};
use drover_value::{Layering, Map, Result, Value};
use indexmap::IndexSet;

use crate::hostvars::HostVars;
use crate::inventory::{HostVariables, InventoryVariables};
use crate::{Change, Layers, Learned, Rank, Store, Tripwire};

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
    tripwire: Option<Arc<Tripwire>>,
}

/// The variable with the running task's results. It can be read, but is not listed.
pub const CURRENT_TASK: &str = "_task";

const HOST_MAGIC: [&str; 4] =
    ["inventory_hostname", "inventory_hostname_short", "group_names", "ansible_facts"];
const SHARED_MAGIC: [&str; 3] = ["playbook_dir", "groups", "hostvars"];

impl View {
    pub fn new(store: &Arc<Store>, plugins: Arc<dyn Plugins>, task: Option<Arc<TaskLayers>>) -> Self {
        let (store, inventory) = (store.clone(), store.inventory_variables());
        Self {
            store,
            plugins,
            inventory,
            host: None,
            learned: Learned::default(),
            task,
            locals: Map::new(),
            tripwire: None,
        }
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

    pub fn arm(&mut self, tripwire: Arc<Tripwire>) {
        self.tripwire = Some(tripwire);
    }

    /// Says whether it was armed.
    pub fn disarm(&mut self) -> bool {
        self.tripwire.take().is_some()
    }

    /// Shows a change in this view alone, before it is recorded.
    pub fn preview(&mut self, change: &Change) {
        self.learned.apply(change, self.store.run.layering);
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
        self.layers().rev().find_map(|(_, layer)| layer.get(name))
    }

    /// Every definition, the winner first: its rank, its key and its value as it is stored.
    pub fn definitions(&self, name: &str) -> Vec<(Rank, Value, Value)> {
        let found = self.layers().rev().filter_map(|(rank, layer)| Some((rank, layer.definition(name)?)));
        let mut all = Vec::<(Rank, Value, Value)>::new();
        for (rank, (key, value)) in found {
            // A file may be in two layers, as `group_vars` beside both the inventory and the playbook is.
            if !all.iter().any(|(_, known, _)| known.origin().is_some() && known.origin() == key.origin()) {
                all.push((rank.clone(), key.clone(), value.clone()));
            }
        }
        all
    }

    fn layered(&self, name: &str) -> Option<Value> {
        if self.store.run.layering == Layering::Replace || self.locals.contains(name) {
            return self.defined(name).cloned();
        }
        let values = self.layers().filter_map(|(_, layer)| layer.get(name)).cloned();
        values.reduce(|lower, upper| Layering::Merge.combine(&lower, &upper))
    }

    pub(crate) fn inventory(&self) -> &InventoryVariables {
        &self.inventory
    }

    /// The order of precedence, from the lowest up.
    fn layers(&self) -> impl DoubleEndedIterator<Item = (&Rank, &Map)> {
        let task = |rank: &'static Rank, part: fn(&TaskLayers) -> &Layers| {
            self.task.iter().flat_map(move |task| part(task).iter().map(move |layer| (rank, layer)))
        };
        let run = &self.store.run;
        task(&Rank::RoleDefaults, |task| &task.defaults)
            .chain(self.host.iter().flat_map(|host| host.layers.iter().map(|(rank, layer)| (rank, layer))))
            .chain(run.inject_facts.then_some((&Rank::Facts, &self.learned.injected)))
            .chain(task(&Rank::Play, |task| &task.play))
            .chain(task(&Rank::Task, |task| &task.variables))
            .chain([(&Rank::Included, &self.learned.included), (&Rank::Set, &self.learned.set)])
            .chain(task(&Rank::Parameters, |task| &task.parameters))
            .chain([(&Rank::Extra, &run.extra), (&Rank::Magic, &run.magic)])
            .chain(self.task.iter().map(|task| (&Rank::Magic, &task.magic)))
            .chain([(&Rank::Magic, &self.locals)])
    }

    fn shared_magic(&self, name: &str) -> Option<Value> {
        match name {
            "playbook_dir" => Some(self.inventory.playbook_folder.to_string_lossy().as_ref().into()),
            "groups" => Some(self.inventory.groups().clone().into()),
            "hostvars" => {
                let (learned, locals) = Default::default();
                let nobody = Self { host: None, task: None, learned, locals, tripwire: None, ..self.clone() };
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
        if let Some(fault) = self.tripwire.as_ref().and_then(|tripwire| tripwire.check(name)) {
            return Some(fault);
        }
        let stated = || self.locals.get(name).or(self.task.as_ref()?.magic.get(name)).cloned();
        match self.shared_magic(name) {
            Some(magic) => stated().or(Some(magic)),
            None => self.layered(name).or_else(|| self.host_magic(name)).or_else(|| self.fallback(name)),
        }
    }

    fn names(&self) -> Vec<Arc<str>> {
        self.tripwire.iter().for_each(|tripwire| tripwire.trip());
        let defined = self
            .layers()
            .flat_map(|(_, layer)| layer.keys())
            .filter_map(Value::as_text)
            .map(|name| name.shared().clone());
        let of_host = self.host.iter().flat_map(|_| HOST_MAGIC);
        // Listed among a host's own, `hostvars` would make serialising it endless.
        let shared = SHARED_MAGIC.into_iter().filter(|name| self.task.is_some() || *name != "hostvars");
        let defined = defined.filter(|name| &**name != CURRENT_TASK);
        let names: IndexSet<_> = defined.chain(of_host.chain(shared).map(Arc::from)).collect();
        names.into_iter().collect()
    }
}
