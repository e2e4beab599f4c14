//! Runs plugins in wasmtime: the host's side of the contract in `wit/`.
//!
//! [`Modules`] is all that the agent needs. The `controller` feature adds the compiler and the other
//! plugin kinds, as `Runtime`.

// The agent serves the controller's interfaces too, if only to refuse them, but never sets them up.
#![cfg_attr(not(feature = "controller"), allow(dead_code))]

mod bindings;
mod descendants;
mod engine;
mod exports;
mod host;
mod instance;
mod limits;
mod loaded;
mod modules;
mod os_error;
mod os_string;
#[cfg(feature = "controller")]
mod runtime;
mod values;
mod world;

pub use descendants::with_descendants;
pub use host::{can_confine, report_programs_to};
pub use loaded::Loaded;
pub use modules::{ModuleCall, Modules, Returned, open_to_send};
#[cfg(feature = "controller")]
pub use runtime::{Compiler, Runtime, compile_stdin};

/// The folder that has a name for each of this process's descriptors.
pub const DESCRIPTORS: &str = if cfg!(target_os = "linux") { "/proc/self/fd" } else { "/dev/fd" };
