//! The playbook's files and inventory, for lookups and controller halves.

use crate::bindings::wit::project as host;
pub use crate::bindings::wit::project::{Delimiters, Newline, base_directory, find_file, task_action};
use crate::{Error, Map, Result, Value};

/// How to render a template file. A `#jinja2:` header in the file overrides these.
#[derive(Clone, Debug)]
pub struct RenderOptions {
    /// Laid over the task's variables. They are data, not templates.
    pub variables: Map,
    pub trim_blocks: bool,
    pub lstrip_blocks: bool,
    pub newline: Newline,
    pub block: Option<Delimiters>,
    pub variable: Option<Delimiters>,
    pub comment: Option<Delimiters>,
}

/// As the `template` module renders.
impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            variables: Map::new(),
            trim_blocks: true,
            lstrip_blocks: false,
            newline: Newline::Lf,
            block: None,
            variable: None,
            comment: None,
        }
    }
}

/// The contents of one of the project's files.
pub fn read_file(path: &str) -> Result<Vec<u8>> {
    host::read_file(path).map_err(Error::from_failure)
}

/// Renders a template file with the task's variables. The value is text, or whatever a lone
/// expression gives. If the template used something undefined, the error is that marker.
pub fn render_file(path: &str, options: RenderOptions) -> Result<Value> {
    let RenderOptions { variables, trim_blocks, lstrip_blocks, newline, block, variable, comment } = options;
    let variables = (!variables.is_empty()).then(|| Value::Map(variables).encode());
    let options =
        host::RenderOptions { variables, trim_blocks, lstrip_blocks, newline, block, variable, comment };
    Value::decode(&host::render_file(path, &options).map_err(Error::from_failure)?).defined()
}

/// The names of the inventory's hosts that match a pattern.
pub fn match_hosts(pattern: &str) -> Result<Vec<String>> {
    host::match_hosts(pattern).map_err(Error::from_failure)
}

/// A setting's `value` and `origin`, or null if there is no such setting. It needs `ini` for that name.
pub fn setting(name: &str) -> Result<Value> {
    Ok(Value::decode(&host::setting(name).map_err(Error::from_failure)?))
}
