//! `add_host` and `group_by`. The inventory changes once all hosts have finished the task.

use std::sync::Arc;

use drover_inventory::{Inventory, split_port};
use drover_value::{Diagnostic, Map, Result, Value};

use super::Call;
use crate::pipeline::{Effect, Report};

const HOST_NAME: [&str; 3] = ["name", "hostname", "host"];
const GROUPS: [&str; 3] = ["groupname", "groups", "group"];

#[derive(Clone)]
pub(crate) enum InventoryChange {
    AddHost { name: String, groups: Vec<String>, variables: Map },
    AddToGroup { host: Arc<str>, group: String, parents: Vec<String> },
}

impl InventoryChange {
    pub fn apply(&self, inventory: &mut Inventory) -> Result<()> {
        match self {
            Self::AddHost { name, groups, variables } => {
                inventory.add_host(name, groups, variables).map(drop)
            }
            // A refresh may have taken it out.
            Self::AddToGroup { host, .. } if inventory.find(host).is_none() => Ok(()),
            Self::AddToGroup { host, group, parents } => {
                inventory.add_to_group(host, group, parents).map(drop)
            }
        }
    }
}

pub(super) fn add_host(call: &Call) -> Result<Report> {
    let name = call
        .argument(&HOST_NAME)
        .ok_or_else(|| Diagnostic::new("name, host or hostname needs to be provided"))?;
    let (name, port) = split_port(&name.to_string())?;
    let groups = call.list(&GROUPS).unwrap_or_default();
    let mut variables = call.arguments.clone();
    for option in HOST_NAME.iter().chain(&GROUPS) {
        variables.remove(option);
    }
    if let Some(port) = port {
        variables.insert("ansible_ssh_port", u32::from(port));
    }
    let inventory = call.job.engine().store().inventory();
    let has_variables = |host: &Arc<drover_inventory::Host>| {
        variables.iter().all(|(key, value)| host.vars.get_by(key) == Some(value))
    };
    let known = inventory.host(&name).is_some_and(has_variables) && is_in_all(&inventory, &name, &groups);
    let shown = Map::new()
        .with("host_name", name.as_str())
        .with("groups", Value::from_iter(groups.iter().cloned()))
        .with("host_vars", variables.clone());
    let known = !is_new_request(call, shown.clone().into()) || known;
    let change = InventoryChange::AddHost { name, groups, variables };
    Ok(Report::default().with("changed", !known).with("add_host", shown).causing(Effect::Inventory(change)))
}

pub(super) fn group_by(call: &Call) -> Result<Report> {
    call.accept(&["key", "parents"])?;
    let key = call
        .argument(&["key"])
        .ok_or_else(|| Diagnostic::new("the 'key' param is required when using group_by"))?;
    let parents = call
        .argument(&["parents"])
        .map(|parents| parents.one_or_many().iter().map(Value::to_string).collect());
    let (host, group, parents) =
        (call.job.host.name.clone(), key.to_string(), parents.unwrap_or(vec!["all".to_owned()]));
    let groups: Vec<_> = parents.iter().chain([&group]).cloned().collect();
    let is_new = is_new_request(call, groups.iter().cloned().collect());
    Ok(Report::default()
        .with("changed", is_new && !is_in_all(&call.job.engine().store().inventory(), &host, &groups))
        .with("add_group", group.as_str())
        .with("parent_groups", Value::from_iter(parents.iter().cloned()))
        .causing(Effect::Inventory(InventoryChange::AddToGroup { host, group, parents })))
}

fn is_new_request(call: &Call, request: Value) -> bool {
    call.job.requested.lock().insert(request)
}

fn is_in_all(inventory: &Inventory, host: &str, wanted: &[String]) -> bool {
    let groups = inventory.host(host).map(|host| inventory.groups_of(host)).unwrap_or_default();
    wanted.iter().all(|name| groups.iter().any(|group| *group.name == **name))
}
