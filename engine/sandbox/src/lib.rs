//! Runs plugins in wasmtime.

mod modules;

pub use modules::{Loaded, ModuleCall, Modules};
