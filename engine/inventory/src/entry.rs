//! What the entries of a source do to the inventory, whatever the source's format.

use drover_value::{Diagnostic, Map, Origin, Result, Text, Warn};

use crate::address::split_port_after_ranges;
use crate::group::sanitized;
use crate::membership::check_names;
use crate::{Inventory, host_range, is_localhost};

pub struct Entries<'a> {
    pub inventory: &'a mut Inventory,
    /// The `inventory_file` and `inventory_dir` of each host that is first seen in this source.
    pub source: Map,
    pub warn: &'a Warn,
}

impl Entries<'_> {
    pub fn group(&mut self, name: &str, origin: Option<&Origin>) -> Result<usize> {
        check_names("group", [name]).map_err(|error| error.at(origin))?;
        let (given, name) = (name, &*self.inventory.group_name(name));
        if let Some(known) = self.inventory.groups.get_index_of(name) {
            return Ok(known);
        }
        if self.inventory.odd_names.warned && sanitized(given) != given {
            let outcome = if given == name { "but not replaced" } else { "and automatically replaced" };
            (self.warn)(Diagnostic::new(format!("Invalid characters were found in group names {outcome}")));
        }
        if self.inventory.hosts.contains_key(name) {
            self.warn_of_clash(name, origin);
        }
        Ok(self.inventory.ensure_group(name))
    }

    /// Adds the hosts of an entry such as `web[1:3]:2222`, each with `vars`.
    pub fn hosts(&mut self, pattern: &str, vars: &Map, group: usize, origin: Option<&Origin>) -> Result<()> {
        let (pattern, port) = split_port_after_ranges(pattern)?;
        for name in host_range::expand(pattern)? {
            let host = self.host(&name, port, group, origin)?;
            self.host_variables(host, vars)?;
        }
        Ok(())
    }

    /// Ansible looks for a group of the name first, and so gives it the host's variables.
    pub fn host_variables(&mut self, host: usize, vars: &Map) -> Result<()> {
        match self.inventory.groups.get_index_of(&self.inventory.hosts[host].name) {
            Some(namesake) => self.group_variables(namesake, vars)?,
            None => self.inventory.host_mut(host).vars.define(vars),
        }
        Ok(())
    }

    /// The port counts only where the host is first seen.
    pub fn host(
        &mut self,
        name: &str,
        port: Option<u16>,
        group: usize,
        origin: Option<&Origin>,
    ) -> Result<usize> {
        let host = self.lone_host(name, port, origin)?;
        self.inventory.enrol(host, group);
        Ok(host)
    }

    pub fn lone_host(&mut self, name: &str, port: Option<u16>, origin: Option<&Origin>) -> Result<usize> {
        check_names("host", [name])?;
        Ok(self.inventory.hosts.get_index_of(name).unwrap_or_else(|| self.new_host(name, port, origin)))
    }

    fn new_host(&mut self, name: &str, port: Option<u16>, origin: Option<&Origin>) -> usize {
        if let Some(first) = self.inventory.localhost.filter(|_| is_localhost(name)) {
            let first = &self.inventory.hosts[first].name;
            let message = format!("'{name}' is a second entry for localhost, which remains '{first}'");
            (self.warn)(Diagnostic::new(message).at(origin));
        }
        if self.inventory.groups.contains_key(name) {
            self.warn_of_clash(name, origin);
        }
        let key = |name: &str| origin.map_or(name.into(), |origin| Text::trusted(name, origin.clone()));
        let mut vars: Map = port.map(|port| (key("ansible_port"), u32::from(port))).into_iter().collect();
        vars.update(&self.source);
        self.inventory.ensure_host(name, &vars)
    }

    pub fn group_variables(&mut self, group: usize, vars: &Map) -> Result<()> {
        self.inventory.group_mut(group).define(vars)
    }

    fn warn_of_clash(&self, name: &str, origin: Option<&Origin>) {
        let warning = Diagnostic::new(format!("Found both group and host with same name: {name}"));
        (self.warn)(
            warning.at(origin).hint("rename one: the host's inventory variables may go to the group"),
        );
    }
}
