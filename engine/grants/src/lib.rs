//! What plugins and roles may do. `docs/grants.md` defines the rules.
//!
//! A manifest's requests, a grant and a role's ceiling are all [`Terms`]. Each that bears on a call
//! becomes a [`Layer`] of its [`Rights`], and an act must be allowed by every layer.

mod capability;
mod ceilings;
mod file;
mod limits;
mod reach;
mod real_path;
mod rights;
mod terms;
mod toml_source;
mod variables;

pub use capability::{ANY, Capability, Lists, PROJECT, is_name};
pub use ceilings::{Ceilings, SELINUX};
pub use file::{FILE_NAME, Grant, GrantsFile};
pub use limits::{Limit, Limits};
pub use reach::{Intent, Reach, Roots, SYSTEM_PATH, has_reserved_name};
pub use real_path::{LONGEST_PATH, MOST_LINKS, real_parent, real_path};
pub use rights::{Act, FROM_TASK, Layer, Remedy, Rights};
pub use terms::{Side, Terms};
pub use toml_source::{TomlSource, quoted};
pub use variables::steers_controller;
