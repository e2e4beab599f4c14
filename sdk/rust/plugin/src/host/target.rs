//! The task's target, for a module's controller half.
//!
//! If the host can't be reached, the task ends as unreachable whatever the plugin then returns.

use serde::Serialize;

use crate::bindings::wit::target as host;
pub use crate::bindings::wit::target::{Attachment, Content, reconnect};
use crate::{Error, ModuleResult, Result, Value, to_value};

impl Attachment {
    pub fn bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: Content::Bytes(bytes.into()) }
    }

    /// A file on the controller. It is streamed, and never enters the plugin's memory.
    pub fn file(name: impl Into<String>, path: impl Into<String>) -> Self {
        Self { name: name.into(), content: Content::File(path.into()) }
    }
}

/// Runs the target half of a module in the task's modes, and returns its result, failed or not.
/// It is one round trip, attachments included.
pub fn run_module(
    name: &str,
    arguments: &impl Serialize,
    attachments: &[Attachment],
) -> Result<ModuleResult> {
    let result = host::run_module(name, &to_value(arguments)?.encode(), attachments);
    Ok(Value::decode(&result.map_err(Error::from_failure)?).into_map()?.into())
}

/// Streams a file from the target to a path on the controller, which it replaces atomically.
pub fn receive(source: &str, destination: &str) -> Result<()> {
    host::receive(source, destination).map_err(Error::from_failure)
}
