//! An inventory in the shape of each of `drover inventory`'s outputs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use drover_inventory::{Group, Host, Inventory};
use drover_value::{Diagnostic, MAX_DEPTH, Map, Result, Value};
use drover_vars::Store;

/// A group is drawn again under each of its parents, so a small inventory can have a huge graph.
const LARGEST_GRAPH: usize = 256 << 20;

pub struct Listing<'a> {
    pub store: &'a Store,
    pub inventory: &'a Inventory,
    pub limit: Option<HashSet<Arc<str>>>,
    pub export: bool,
}

impl<'a> Listing<'a> {
    pub fn host_variables(&self, host: &Arc<Host>) -> Result<Map> {
        let mut variables = self.store.host_variables(host, self.export)?;
        variables.remove("inventory_file");
        variables.remove("inventory_dir");
        Ok(variables)
    }

    /// What `--list` gives as JSON. `mark` respells each mapping of variables.
    pub fn as_script(&self, mark: &dyn Fn(Map) -> Value) -> Result<Map> {
        let (mut document, mut all) = (Map::new(), Map::new());
        for group in self.inventory.groups() {
            let entry = Map::new()
                .with("hosts", Value::from_iter(self.hosts(group).map(|host| host.name.clone())))
                .with("children", self.children(group))
                .with("vars", mark(self.exported(group)?));
            document.insert(group.name.clone(), without_empty(entry));
        }
        for host in self.inventory.hosts().filter(|host| self.admits(host)) {
            all.insert(host.name.clone(), mark(self.host_variables(host)?));
        }
        let meta = Map::new().with("hostvars", without_empty(all)).with("profile", "inventory_legacy");
        Ok(without_empty(document).with("_meta", meta))
    }

    /// As a TOML inventory has it.
    pub fn flat(&self) -> Result<Map> {
        let (mut document, mut seen) = (Map::new(), HashSet::new());
        for group in self.inventory.groups() {
            let children = if &*group.name == "all" { Value::Null } else { self.children(group) };
            let entry = self.entry(group, &mut seen)?.with("children", children);
            if &*group.name != "ungrouped" || entry.is_set("hosts") {
                document.insert(group.name.clone(), without_empty(entry));
            }
        }
        Ok(document)
    }

    /// As a YAML inventory has it. A group or host is spelled out only where it first comes.
    pub fn nested(&self) -> Result<Map> {
        let all = self.inventory.groups().take(1);
        self.nest(all, &mut HashSet::new(), &mut HashMap::new(), 0)
    }

    fn nest(
        &self,
        groups: impl Iterator<Item = &'a Group>,
        hosts: &mut HashSet<Arc<str>>,
        seen: &mut HashMap<Arc<str>, bool>,
        depth: usize,
    ) -> Result<Map> {
        check_depth(depth)?;
        let mut nested = Map::new();
        for group in groups {
            let mut entry = Map::new();
            if !seen.contains_key(&group.name) {
                let children = self.nest(self.inventory.children_of(group), hosts, seen, depth + 1)?;
                entry = without_empty(self.entry(group, hosts)?.with("children", children));
                seen.insert(group.name.clone(), !entry.is_empty());
            }
            nested.extend(seen[&group.name].then(|| (group.name.clone().into(), entry.into())));
        }
        Ok(nested)
    }

    fn entry(&self, group: &'a Group, seen: &mut HashSet<Arc<str>>) -> Result<Map> {
        let mut hosts = Map::new();
        for host in self.hosts(group) {
            let is_new = seen.insert(host.name.clone());
            hosts.insert(host.name.clone(), if is_new { self.host_variables(host)? } else { Map::new() });
        }
        Ok(Map::new().with("hosts", hosts).with("vars", self.exported(group)?))
    }

    pub fn graph(&self, group: &'a Group, with_variables: bool) -> Result<String> {
        let mut text = String::new();
        self.draw(group, with_variables, 0, &mut text).map(|()| text)
    }

    fn draw(&self, group: &'a Group, with_variables: bool, depth: usize, text: &mut String) -> Result<()> {
        check_depth(depth)?;
        if text.len() > LARGEST_GRAPH {
            return Err(Diagnostic::new("the graph is over 256 MiB").hint("name a group, or use --list"));
        }
        *text += &branch(depth, &format!("@{}:", group.name));
        self.inventory
            .children_of(group)
            .try_for_each(|child| self.draw(child, with_variables, depth + 1, text))?;
        for host in self.hosts(group) {
            *text += &branch(depth + 1, &host.name);
            if with_variables {
                *text += &leaves(depth + 2, &self.host_variables(host)?);
            }
        }
        if with_variables {
            *text += &leaves(depth + 1, &self.group_variables(group)?);
        }
        Ok(())
    }

    fn admits(&self, host: &Host) -> bool {
        self.limit.as_ref().is_none_or(|names| names.contains(&host.name))
    }

    /// Those of `all` are shown in `ungrouped`, or in their other groups.
    fn hosts(&self, group: &'a Group) -> impl Iterator<Item = &'a Arc<Host>> {
        self.inventory.hosts_in(group).filter(|host| &*group.name != "all" && self.admits(host))
    }

    fn children(&self, group: &Group) -> Value {
        self.inventory.children_of(group).map(|child| child.name.clone()).collect()
    }

    fn exported(&self, group: &Group) -> Result<Map> {
        if self.export { self.group_variables(group) } else { Ok(Map::new()) }
    }

    fn group_variables(&self, group: &Group) -> Result<Map> {
        let variables = self.store.group_variables(group)?;
        Ok(if group.priority == 1 {
            variables
        } else {
            variables.with("ansible_group_priority", group.priority)
        })
    }
}

fn check_depth(depth: usize) -> Result<()> {
    match depth > MAX_DEPTH {
        true => {
            Err(Diagnostic::new(format!("groups nest more than {MAX_DEPTH} deep"))
                .hint("use --list with JSON"))
        }
        false => Ok(()),
    }
}

fn without_empty(entries: Map) -> Map {
    entries
        .iter()
        .filter(|(_, value)| value.is_truthy())
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

fn branch(depth: usize, label: &str) -> String {
    format!("{}{}{label}\n", "  |".repeat(depth), if depth > 0 { "--" } else { "" })
}

fn leaves(depth: usize, variables: &Map) -> String {
    let mut entries = Vec::from_iter(
        variables.iter().map(|(name, value)| (name.to_string(), crate::writing::sealed_hidden(value))),
    );
    entries.sort_by(|left, right| left.0.cmp(&right.0));
    entries.iter().map(|(name, value)| branch(depth, &format!("{{{name} = {value}}}"))).collect()
}
