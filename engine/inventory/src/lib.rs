//! Hosts, groups and host patterns.

mod address;
mod entry;
mod group;
mod host;
mod host_pattern;
mod host_range;
mod ini;
mod inventory;
mod membership;
mod selection;
mod source;
mod vars_folder;
mod yaml;

pub use address::split_port;
pub use group::Group;
pub use host::{Host, is_localhost};
pub use inventory::Inventory;
pub use vars_folder::VarsFolder;
