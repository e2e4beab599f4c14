use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use drover_value::{Map, Origin, Text};

use crate::Definitions;

#[derive(Clone, Debug)]
pub struct Host {
    pub name: Arc<str>,
    /// What the inventory sets on the host itself, with `inventory_file`, `inventory_dir` and, if
    /// the name came with one, `ansible_port`.
    pub vars: Definitions,
    /// Whether this is the localhost that stands in when the inventory has none.
    pub implicit: bool,
    /// The indices of the groups that list the host directly.
    pub(crate) groups: BTreeSet<usize>,
}

impl Host {
    /// A host that no inventory lists, such as a delegate made on the fly.
    pub fn outside(name: &str) -> Self {
        Self { name: name.into(), vars: Definitions::default(), implicit: false, groups: BTreeSet::new() }
    }

    pub(crate) fn implicit_localhost(name: &str) -> Self {
        let python = Text::trusted("{{ ansible_playbook_python }}", Origin::labelled("implicit localhost"));
        Self {
            vars: Map::new()
                .with("ansible_connection", "local")
                .with("ansible_python_interpreter", python)
                .into(),
            implicit: true,
            ..Self::outside(name)
        }
    }
}

/// Whether `name` is one of the names that all mean the controller.
pub fn is_localhost(name: &str) -> bool {
    matches!(name, "localhost" | "127.0.0.1" | "::1")
}

/// `inventory_hostname_short`.
pub fn short_name(name: &str) -> &str {
    match name.split_once('.') {
        Some((first, _)) if name.parse::<IpAddr>().is_err() => first,
        _ => name,
    }
}
