//! For an interpreter: the files of the plugin that the call is for.

pub use crate::bindings::wit::source::{Origin, entry, names, read};
