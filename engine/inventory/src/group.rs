use std::sync::Arc;

use drover_value::{Diagnostic, Map, Result, Value};
use indexmap::IndexSet;

/// The indices of the two groups that every inventory has.
pub(crate) const ALL: usize = 0;
pub(crate) const UNGROUPED: usize = 1;

#[derive(Clone, Debug)]
pub struct Group {
    pub name: Arc<str>,
    /// What the inventory sets on the group itself.
    pub vars: Map,
    /// The length of the longest chain of parents up to `all`.
    pub(crate) depth: usize,
    pub(crate) priority: i128,
    pub(crate) parents: Vec<usize>,
    pub(crate) children: IndexSet<usize>,
    /// The hosts that were ever added, in order. A host knows whether it is still a member, so
    /// that leaving `ungrouped` takes no search.
    pub(crate) hosts: Vec<usize>,
}

impl Group {
    pub(crate) fn new(name: Arc<str>) -> Self {
        let (parents, children, hosts) = Default::default();
        Self { name, vars: Map::new(), depth: 0, priority: 1, parents, children, hosts }
    }

    pub(crate) fn set_variable(&mut self, name: Value, value: Value) -> Result<()> {
        if name.as_str() == Some("ansible_group_priority") {
            self.priority = value.to_integer().ok_or_else(|| {
                Diagnostic::new(format!("ansible_group_priority must be a whole number, not {value:?}"))
                    .at(name.origin())
            })?;
        } else {
            self.vars.insert(name, value);
        }
        Ok(())
    }
}
