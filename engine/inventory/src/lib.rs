//! Hosts, groups and host patterns.

mod address;
mod constructed;
mod definitions;
mod entry;
mod generator;
mod group;
mod host;
mod host_pattern;
mod host_range;
mod ini;
mod inventory;
mod membership;
mod options;
mod script;
mod selection;
mod source;
mod vars_folder;
mod yaml;

pub use address::split_port;
pub use definitions::Definitions;
pub use group::Group;
pub use host::{Host, is_localhost, short_name};
pub use inventory::Inventory;
pub use source::Surroundings;
pub use vars_folder::VarsFolder;
