//! Write drover plugins in Rust.
//!
//! A plugin is a `cdylib` crate of ordinary functions, a `plugin.toml`, and one [`export!`]:
//!
//! ```
//! use drover_sdk::Result;
//!
//! fn shout(text: String, times: usize) -> Result<String> {
//!     Ok(text.to_uppercase() + &"!".repeat(times))
//! }
//!
//! drover_sdk::export! {
//!     manifest: "plugin.toml",
//!     filters: { "shout" => shout(text, times = 1) },
//! }
//! ```
//!
//! Arguments and results are [`Value`]s or any serde type. The modules of this crate, such as [`fs`]
//! and [`process`], are the only way out of the sandbox, and a component imports just the functions
//! that it uses. They panic in a native build, so native tests are for the logic between them.

mod bindings;
mod error;
mod export;
mod host;
mod kinds;
mod print;
mod value;

pub use drover_pytext as pytext;
pub use error::{Context, Error, Result};
pub use host::os_error::{ErrorKind, OsError};
pub use host::{
    attachments, clock, display, env, fs, http, log, net, process, project, random, source, system, target,
    vars,
};
pub use kinds::callback::Callback;
pub use kinds::events;
pub use kinds::module::{Call, ModuleResult, warn};
pub use value::{
    HugeInt, LazyMap, MAX_DEPTH, Map, Marker, Provenance, Text, Truthy, Value, from_value, to_value,
};

/// What [`export!`] expands to. It is no part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::bindings::*;
    pub use crate::kinds::arguments::Arguments;
    pub use crate::kinds::{callback, filter, lookup, module, unknown_name};
    pub use crate::value::into_value;
}
