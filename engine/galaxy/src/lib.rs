//! Installs roles and collections, as `ansible-galaxy` does, and moves plugin packages to and from registries.
//!
//! The operator's requirements are trusted. Servers, archives, repositories and the dependencies
//! that they name are not.

mod archive;
mod collection;
mod git;
mod installer;
mod lock;
pub mod oci;
mod requirements;
mod role;
mod server;
mod source;
mod tree;
mod version;
mod web;

pub use collection::installed_collections;
pub use installer::{Installer, Manner, Watcher};
pub use lock::Lock;
pub use requirements::{CollectionRequirement, Requirements, RoleRequirement};
pub use role::installed_roles;
pub use server::{Login, Server};
pub use web::Web;
