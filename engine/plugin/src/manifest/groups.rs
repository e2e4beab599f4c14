//! Parameter groups, and their merging into the plugins that include them.

use std::collections::{HashSet, VecDeque};

use drover_value::{Diagnostic, Origin, Result};
use indexmap::IndexMap;

use super::Declaration;

/// How many bytes of names and values all inclusions together may bring. Without a bound, many plugins
/// that each include one large group would take quadratic time and memory.
const MOST_INCLUDED: usize = 4 << 20;

pub struct Groups {
    by_name: IndexMap<String, Declaration>,
    included: usize,
}

impl Groups {
    pub fn new(groups: Vec<(Declaration, Origin)>) -> Result<Self> {
        let mut by_name = IndexMap::new();
        for (group, origin) in groups {
            if let Some(earlier) = by_name.insert(group.name.clone(), group) {
                let message = format!("the parameter group '{}' is declared twice", earlier.name);
                return Err(Diagnostic::new(message).at(&origin));
            }
        }
        Ok(Self { by_name, included: 0 })
    }

    /// Nearer declarations win, and a group that is reached twice counts once.
    pub fn merge_into(&mut self, plugin: &mut Declaration) -> Result<()> {
        let mut pending: VecDeque<String> = plugin.include.iter().cloned().collect();
        let mut seen = HashSet::new();
        while let Some(name) = pending.pop_front() {
            let Some(group) = self.by_name.get(&name) else {
                let message = format!("there is no parameter group '{}'", name.escape_debug());
                return Err(Diagnostic::new(message).suggest(&name, self.by_name.keys()));
            };
            if !seen.insert(name) {
                continue;
            }
            self.included += weight(group);
            if self.included > MOST_INCLUDED {
                let message =
                    format!("included parameter groups come to more than {} MiB", MOST_INCLUDED >> 20);
                return Err(Diagnostic::new(message).hint("split the package"));
            }
            merge(group, plugin);
            pending.extend(group.include.iter().cloned());
        }
        Ok(())
    }
}

fn weight(group: &Declaration) -> usize {
    let names = group.parameter_names().chain(group.names_in_rules()).chain(&group.include);
    let names = names.chain(group.requests.entries());
    let values =
        group.parameters.values().flat_map(|parameter| parameter.default.iter().chain(&parameter.choices));
    let rules = group.mutually_exclusive.len() + group.required_one_of.len() + group.required_together.len();
    let sizes = names.map(String::len).chain(values.map(|value| value.to_string().len()));
    rules + sizes.map(|size| size + 1).sum::<usize>() + 1
}

fn merge(group: &Declaration, plugin: &mut Declaration) {
    for (name, parameter) in &group.parameters {
        plugin.parameters.entry(name.clone()).or_insert_with(|| parameter.clone());
    }
    plugin.requests.merge(&group.requests);
    plugin.mutually_exclusive.extend_from_slice(&group.mutually_exclusive);
    plugin.required_one_of.extend_from_slice(&group.required_one_of);
    plugin.required_together.extend_from_slice(&group.required_together);
    plugin.required_if.extend_from_slice(&group.required_if);
    for (name, needed) in &group.required_by {
        plugin.required_by.entry(name.clone()).or_default().extend_from_slice(needed);
    }
}
