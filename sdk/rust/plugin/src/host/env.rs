//! The environment of the process that the plugin runs in. For a module, the task's `environment`
//! is laid over it.

pub use crate::bindings::wit::env::{all, get};
