//! The task's target, for a module's controller half.
//!
//! If the host can't be reached, the task ends as unreachable whatever the plugin then returns.
//! [`try_module`] is the exception.

use std::time::Duration;

use serde::Serialize;

use crate::bindings::wit::target as host;
pub use crate::bindings::wit::target::{Attachment, Content, is_local, reconnect};
use crate::clock::milliseconds;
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
    decode(host::run_module(name, &to_value(arguments)?.encode(), attachments))
}

/// As [`run_module`], for the call's last use of the target. It lets a loop's items be sent together.
///
/// The next item may start before this one has its result. So a half that uses this must change nothing
/// on the controller, add no facts, and find its files with [`find_file`](crate::project::find_file).
pub fn finish_with(
    name: &str,
    arguments: &impl Serialize,
    attachments: &[Attachment],
) -> Result<ModuleResult> {
    decode(host::finish_with(name, &to_value(arguments)?.encode(), attachments))
}

fn decode(result: Result<Vec<u8>, host::Failure>) -> Result<ModuleResult> {
    Ok(Value::decode(&result.map_err(Error::from_failure)?).into_map()?.into())
}

#[derive(Debug)]
pub enum Attempt {
    /// The module's result, failed or not.
    Ran(ModuleResult),
    /// Why there is none. The module may have run all the same.
    Unreachable(String),
}

/// As [`run_module`], for a host that may be down. It gives up after `timeout`.
pub fn try_module(name: &str, arguments: &impl Serialize, timeout: Duration) -> Result<Attempt> {
    let attempt = host::try_module(name, &to_value(arguments)?.encode(), milliseconds(timeout));
    Ok(match attempt.map_err(Error::from_failure)? {
        host::Attempt::Ran(result) => Attempt::Ran(Value::decode(&result).into_map()?.into()),
        host::Attempt::Unreachable(reason) => Attempt::Unreachable(reason),
    })
}

/// Streams a file from the target to a path on the controller, which it replaces atomically.
pub fn receive(source: &str, destination: &str) -> Result<()> {
    host::receive(source, destination).map_err(Error::from_failure)
}
