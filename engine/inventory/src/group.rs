use std::sync::Arc;

use drover_value::{Diagnostic, Map, Result};
use indexmap::IndexSet;

use crate::Definitions;

/// The indices of the two groups that every inventory has.
pub(crate) const ALL: usize = 0;
pub(crate) const UNGROUPED: usize = 1;

const PRIORITY: &str = "ansible_group_priority";

#[derive(Clone, Debug)]
pub struct Group {
    pub name: Arc<str>,
    /// What the inventory sets on the group itself.
    pub vars: Definitions,
    /// The length of the longest chain of parents up to `all`.
    pub(crate) depth: usize,
    pub priority: i128,
    pub(crate) parents: Vec<usize>,
    pub(crate) children: IndexSet<usize>,
    /// The hosts that were ever added, in order. A host knows whether it is still a member, so
    /// that leaving `ungrouped` takes no search.
    pub(crate) hosts: Vec<usize>,
}

impl Group {
    pub(crate) fn new(name: Arc<str>) -> Self {
        let (vars, parents, children, hosts) = Default::default();
        Self { name, vars, depth: 0, priority: 1, parents, children, hosts }
    }

    pub(crate) fn define(&mut self, variables: &Map) -> Result<()> {
        let mut variables = variables.clone();
        if let Some((name, value)) = variables.definition(PRIORITY) {
            self.priority = value.to_integer().ok_or_else(|| {
                Diagnostic::new(format!("{PRIORITY} must be a whole number, not {value:?}")).at(name.origin())
            })?;
            variables.remove(PRIORITY);
        }
        self.vars.define(&variables);
        Ok(())
    }
}

/// The name with `_` for each character that an identifier can't have there.
pub(crate) fn sanitized(name: &str) -> String {
    let is_fit = |at: usize, letter: char| letter.is_alphabetic() || at > 0 && letter.is_numeric();
    name.char_indices().map(|(at, letter)| if is_fit(at, letter) { letter } else { '_' }).collect()
}
