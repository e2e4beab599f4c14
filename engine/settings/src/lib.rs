//! Settings from ansible.cfg and the environment.
//!
//! Every setting is in one of three tables: `settings` has those that take effect, `harmless` those
//! that are let through, and `refused` those that are an error. In each, a setting is a list of
//! names, weakest first: `section.key` for the file, and any other for the environment.

mod config_file;
mod environment;
mod harmless;
mod load;
mod read;
mod reference;
mod refused;
mod settings;

pub use environment::Environment;
pub use reference::reference;
pub use settings::{Gathering, Settings};
