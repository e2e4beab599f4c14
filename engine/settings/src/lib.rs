//! Settings from ansible.cfg and the environment.
//!
//! Every setting is in one of three kinds of table: those that take effect, those that are harmless
//! and let through, and those that are refused. In each, a setting is a list of names, weakest first:
//! `section.key` for the file, and any other for the environment.

mod config_file;
mod connection;
mod declare;
mod environment;
mod galaxy;
mod harmless;
mod inventory;
mod load;
mod read;
mod reference;
mod refused;
mod settings;
mod survey;
mod vault;

pub use connection::Connection;
pub use environment::Environment;
pub use inventory::*;
pub use reference::reference;
pub use settings::Settings;
pub use survey::{Setting, Survey};
pub use vault::Vault;
