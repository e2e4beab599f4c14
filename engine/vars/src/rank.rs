use std::fmt;
use std::sync::Arc;

/// Where a layer stands in the order of precedence, from the weakest up.
#[derive(Clone, Debug, PartialEq)]
pub enum Rank {
    RoleDefaults,
    InventoryGroup(Arc<str>),
    GroupVars(Arc<str>),
    InventoryHost,
    HostVars,
    Facts,
    Play,
    Task,
    Included,
    Set,
    Parameters,
    Extra,
    Magic,
}

impl fmt::Display for Rank {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::RoleDefaults => "role defaults",
            Self::InventoryGroup(group) => return write!(out, "inventory, group {group}"),
            Self::GroupVars(group) => return write!(out, "group_vars, group {group}"),
            Self::InventoryHost => "inventory, host",
            Self::HostVars => "host_vars",
            Self::Facts => "facts",
            Self::Play => "play vars or vars_files",
            Self::Task => "role, block or task vars",
            Self::Included => "include_vars",
            Self::Set => "set_fact or register",
            Self::Parameters => "role or include parameters",
            Self::Extra => "extra vars",
            Self::Magic => "set by drover",
        })
    }
}
