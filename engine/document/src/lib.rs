//! Reads a project's YAML, JSON and TOML files, and opens its vaults.

mod json;
mod loader;
mod path;
mod toml;
mod variable_files;
mod vault;
mod yaml;

pub use loader::{DuplicateKeys, Loader};
pub use path::absolute_path;
pub use variable_files::{VariableFolder, find_variable_files};
pub use vault::{Hide, Key, Keyring};
