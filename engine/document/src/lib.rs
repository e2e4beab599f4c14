//! Reads a project's YAML and JSON files.

mod json;
mod loader;
mod path;
mod variable_files;
mod vault;
mod yaml;

pub use loader::Loader;
pub use path::absolute_path;
pub use variable_files::{VariableFolder, find_variable_files};
