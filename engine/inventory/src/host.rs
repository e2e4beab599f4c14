use std::collections::BTreeSet;
use std::sync::Arc;

use drover_value::Map;

#[derive(Clone, Debug)]
pub struct Host {
    pub name: Arc<str>,
    /// What the inventory sets on the host itself, with `inventory_file`, `inventory_dir` and, if
    /// the name came with one, `ansible_port`.
    pub vars: Map,
    /// Whether this is the localhost that stands in when the inventory has none.
    pub implicit: bool,
    /// The indices of the groups that list the host directly.
    pub(crate) groups: BTreeSet<usize>,
}

impl Host {
    /// A host that no inventory lists, such as a delegate made on the fly.
    pub fn outside(name: &str) -> Self {
        Self { name: name.into(), vars: Map::new(), implicit: false, groups: BTreeSet::new() }
    }

    pub(crate) fn implicit_localhost(name: &str) -> Self {
        Self { vars: Map::new().with("ansible_connection", "local"), implicit: true, ..Self::outside(name) }
    }
}

/// Whether `name` is one of the names that all mean the controller.
pub fn is_localhost(name: &str) -> bool {
    matches!(name, "localhost" | "127.0.0.1" | "::1")
}
