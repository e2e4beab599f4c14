//! The variables of the host and task that the call is for.

use crate::Value;
use crate::bindings::wit::vars as host;
pub use crate::bindings::wit::vars::names;

/// Templates that one variable. If that fails, the value is or holds a marker.
pub fn get(name: &str) -> Option<Value> {
    host::get(name).as_deref().map(Value::decode)
}
