//! Adding hosts and groups, and putting them into each other.

use std::sync::Arc;

use drover_value::{Diagnostic, Map, Result, Value};

use crate::group::{ALL, UNGROUPED};
use crate::{Group, Host, Inventory, is_localhost};

impl Inventory {
    /// What `add_host` does. Returns whether anything changed.
    pub fn add_host(&mut self, name: &str, groups: &[String], vars: &Map) -> Result<bool> {
        check_names("host", [name])?;
        check_names("group", groups.iter().map(String::as_str))?;
        let is_new = self.host(name).is_none();
        let nowhere = Map::new().with("inventory_file", Value::Null).with("inventory_dir", Value::Null);
        let host = self.ensure_host(name, &nowhere);
        let mut changed = is_new && self.enrol(host, ALL);
        changed |= vars.iter().any(|(name, value)| self.hosts[host].vars.get_by(name) != Some(value));
        self.host_mut(host).vars.define(vars);

        let known_groups = self.groups.len();
        for group in groups {
            let group = self.ensure_group(group);
            changed |= self.enrol(host, group);
        }
        if self.groups.len() > known_groups {
            self.settle_groups();
        }
        self.settle_host(host);
        Ok(changed)
    }

    /// What `group_by` does. Returns whether anything changed; after an error, nothing has.
    pub fn add_to_group(&mut self, host: &str, group: &str, parents: &[String]) -> Result<bool> {
        check_names("group", parents.iter().map(String::as_str).chain([group]))?;
        let host =
            self.find(host).ok_or_else(|| Diagnostic::new(format!("'{host}' is not in the inventory")))?;
        parents
            .iter()
            .try_for_each(|parent| self.check_loop(&self.group_name(parent), &self.group_name(group)))?;

        let mut changed = !self.groups.contains_key(&*self.group_name(group));
        let group = self.ensure_group(group);
        for parent in parents {
            let parent = self.ensure_group(parent);
            changed |= self.link(parent, group);
        }
        if changed {
            self.settle_groups();
        }
        let host = self.hosts.get_index_of(&host.name).unwrap_or_else(|| self.insert_host(host));
        changed |= self.enrol(host, group);
        self.settle_host(host);
        Ok(changed)
    }

    /// The index of the host, which starts with `vars` if it is new.
    pub(crate) fn ensure_host(&mut self, name: &str, vars: &Map) -> usize {
        match self.hosts.get_full(name) {
            Some((index, _, host)) if !host.implicit => index,
            implicit => {
                let groups = implicit.map(|(_, _, host)| host.groups.clone()).unwrap_or_default();
                self.insert_host(Arc::new(Host { vars: vars.clone().into(), groups, ..Host::outside(name) }))
            }
        }
    }

    fn insert_host(&mut self, host: Arc<Host>) -> usize {
        self.members.take();
        let (index, _) = self.hosts.insert_full(host.name.clone(), host);
        if is_localhost(&self.hosts[index].name) {
            self.localhost.get_or_insert(index);
        }
        index
    }

    pub(crate) fn ensure_group(&mut self, name: &str) -> usize {
        let name = &*self.group_name(name);
        self.groups.get_index_of(name).unwrap_or_else(|| {
            self.members.take();
            let name: Arc<str> = name.into();
            self.groups.insert_full(name.clone(), Arc::new(Group::new(name))).0
        })
    }

    pub(crate) fn host_mut(&mut self, index: usize) -> &mut Host {
        Arc::make_mut(&mut self.hosts[index])
    }

    pub(crate) fn group_mut(&mut self, index: usize) -> &mut Group {
        self.members.take();
        Arc::make_mut(&mut self.groups[index])
    }

    /// Puts a host in a group, and returns whether it is new there.
    pub(crate) fn enrol(&mut self, host: usize, group: usize) -> bool {
        let is_new = !self.hosts[host].groups.contains(&group);
        if is_new {
            self.host_mut(host).groups.insert(group);
            self.group_mut(group).hosts.push(host);
        }
        is_new
    }

    pub(crate) fn add_child(&mut self, parent: usize, child: usize) -> Result<()> {
        self.check_loop(&self.groups[parent].name, &self.groups[child].name)?;
        self.link(parent, child);
        Ok(())
    }

    fn check_loop(&self, parent: &str, child: &str) -> Result<()> {
        let ancestors = self.with_ancestors(self.groups.get_index_of(parent).into_iter().chain([ALL]));
        if parent == child || self.groups.get_index_of(child).is_some_and(|child| ancestors.contains(&child))
        {
            let message =
                format!("the group '{child}' can't be a child of '{parent}': it would contain itself");
            return Err(Diagnostic::new(message));
        }
        Ok(())
    }

    fn link(&mut self, parent: usize, child: usize) -> bool {
        let is_new = !self.groups[parent].children.contains(&child);
        if is_new {
            self.group_mut(parent).children.insert(child);
            self.group_mut(child).parents.push(parent);
        }
        is_new
    }

    /// Puts each group without a parent under `all`, and works out the depths.
    pub(crate) fn settle_groups(&mut self) {
        for group in UNGROUPED..self.groups.len() {
            if self.groups[group].parents.is_empty() {
                self.link(ALL, group);
            }
        }
        let mut waiting: Vec<usize> = self.groups.values().map(|group| group.parents.len()).collect();
        let mut depths = vec![0; waiting.len()];
        let mut ready = vec![ALL];
        while let Some(group) = ready.pop() {
            if self.groups[group].depth != depths[group] {
                self.group_mut(group).depth = depths[group];
            }
            for &child in &self.groups[group].children {
                depths[child] = depths[child].max(depths[group] + 1);
                waiting[child] -= 1;
                ready.extend((waiting[child] == 0).then_some(child));
            }
        }
    }

    /// Makes a host a member of `ungrouped` exactly if it has no other group than `all`.
    pub(crate) fn settle_host(&mut self, index: usize) {
        let host = &self.hosts[index];
        let is_grouped = host.groups.last().is_some_and(|&group| group > UNGROUPED);
        if is_grouped && host.groups.contains(&UNGROUPED) {
            self.members.take();
            self.host_mut(index).groups.remove(&UNGROUPED);
        } else if !is_grouped && !host.implicit {
            self.enrol(index, UNGROUPED);
        }
    }
}

pub(crate) fn check_names<'a>(kind: &str, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
    match names.into_iter().any(str::is_empty) {
        true => Err(Diagnostic::new(format!("the name of a {kind} can't be empty"))),
        false => Ok(()),
    }
}
