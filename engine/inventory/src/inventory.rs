use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use drover_settings::{Mismatch, OddNames};
use drover_value::{Map, Value};
use indexmap::{IndexMap, IndexSet};

use crate::group::{ALL, sanitized};
use crate::{Group, Host, is_localhost};

/// Hosts and groups. Neither is ever removed, so they refer to each other by index.
#[derive(Clone)]
pub struct Inventory {
    /// Holds the implicit localhost too, once `group_by` has put it in a group.
    pub(crate) hosts: IndexMap<Arc<str>, Arc<Host>>,
    pub(crate) groups: IndexMap<Arc<str>, Arc<Group>>,
    /// The first host that has one of localhost's names.
    pub(crate) localhost: Option<usize>,
    /// As in Ansible, the implicit localhost keeps the name by which a pattern first selected it.
    pub(crate) implicit_localhost: Arc<OnceLock<Arc<Host>>>,
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) members: OnceLock<Map>,
    pub(crate) mismatch: Mismatch,
    pub(crate) odd_names: OddNames,
}

impl Default for Inventory {
    fn default() -> Self {
        let mut inventory = Self {
            hosts: IndexMap::new(),
            groups: IndexMap::new(),
            localhost: None,
            implicit_localhost: Arc::default(),
            folders: Vec::new(),
            members: OnceLock::new(),
            mismatch: Mismatch::default(),
            odd_names: OddNames { replaced: false, warned: true },
        };
        inventory.ensure_group("all");
        inventory.ensure_group("ungrouped");
        inventory.settle_groups();
        inventory
    }
}

impl Inventory {
    /// Where each source's `group_vars` and `host_vars` are looked for, weakest first.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The hosts in the order of their first mention, without the implicit localhost. The pattern
    /// `all` has another order: group by group.
    pub fn hosts(&self) -> impl Iterator<Item = &Arc<Host>> {
        self.hosts.values().filter(|host| !host.implicit)
    }

    /// `all` is the first.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.values().map(|group| &**group)
    }

    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.get(name).map(|group| &**group)
    }

    pub fn children_of<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a Group> {
        group.children.iter().map(|child| &*self.groups[*child])
    }

    /// The hosts that the group lists itself.
    pub fn hosts_in<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a Arc<Host>> {
        let index = self.groups.get_index_of(&group.name).unwrap_or_default();
        let listed = IndexSet::<usize>::from_iter(group.hosts.iter().copied());
        listed.into_iter().map(|host| &self.hosts[host]).filter(move |host| host.groups.contains(&index))
    }

    /// The name that a group gets if it is asked for under this one.
    pub fn group_name<'a>(&self, name: &'a str) -> Cow<'a, str> {
        if self.odd_names.replaced { sanitized(name).into() } else { name.into() }
    }

    /// The host with this inventory name.
    pub fn host(&self, name: &str) -> Option<&Arc<Host>> {
        self.hosts.get(name).filter(|host| !host.implicit)
    }

    /// The host with this name or, for any name of localhost, the inventory's own or else the
    /// implicit one.
    pub fn find(&self, name: &str) -> Option<Arc<Host>> {
        if let Some(host) = self.hosts.get(name) {
            return Some(host.clone());
        }
        let known = self.localhost.map(|index| &self.hosts[index]).or(self.implicit_localhost.get());
        is_localhost(name).then(|| known.cloned().unwrap_or_else(|| Arc::new(Host::implicit_localhost(name))))
    }

    /// The host's groups with their ancestors, weakest first: `all`, then by depth, priority and
    /// name. The host is looked up by name, so a copy from before a `group_by` will do.
    pub fn groups_of(&self, host: &Host) -> Vec<&Group> {
        let direct = self.hosts.get(&host.name).into_iter().flat_map(|host| host.groups.iter().copied());
        let indices = self.with_ancestors(std::iter::once(ALL).chain(direct));
        let mut groups: Vec<&Group> = indices.into_iter().map(|index| &*self.groups[index]).collect();
        groups[1..].sort_by_key(|&group| (group.depth, group.priority, &group.name));
        groups
    }

    /// The `groups` variable: each group's name, with the names of its hosts. It is worked out
    /// once for each state of the inventory.
    pub fn group_members(&self) -> Map {
        let names = |group| self.members_of(group).map(|host| host.name.clone()).collect::<Value>();
        let entries = self.groups.keys().enumerate().map(|(index, name)| (name.clone(), names(index)));
        self.members.get_or_init(|| entries.collect()).clone()
    }

    /// A group's own hosts, then its children's, then its grandchildren's.
    pub(crate) fn members_of(&self, group: usize) -> impl Iterator<Item = &Arc<Host>> {
        let mut members = IndexSet::<usize>::new();
        for index in breadth_first([group], |index| self.groups[index].children.iter()) {
            let listed = self.groups[index].hosts.iter();
            members.extend(listed.filter(|&&host| self.hosts[host].groups.contains(&index)));
        }
        members.into_iter().map(|host| &self.hosts[host]).filter(move |host| group != ALL || !host.implicit)
    }

    pub(crate) fn with_ancestors(&self, groups: impl IntoIterator<Item = usize>) -> IndexSet<usize> {
        breadth_first(groups, |index| self.groups[index].parents.iter())
    }
}

fn breadth_first<'a, Next: Iterator<Item = &'a usize>>(
    start: impl IntoIterator<Item = usize>,
    next: impl Fn(usize) -> Next,
) -> IndexSet<usize> {
    let mut found = IndexSet::from_iter(start);
    let mut visited = 0;
    while let Some(&index) = found.get_index(visited) {
        found.extend(next(index));
        visited += 1;
    }
    found
}
