//! The contract as Rust types and traits.

wasmtime::component::bindgen!({
    path: "../../wit",
    world: "plugin",
    imports: { default: trappable },
    trappable_error_type: { "drover:plugin/types.os-error" => crate::os_error::OsFailure },
    with: {
        "drover:plugin/fs.file": crate::host::OpenFile,
        "drover:plugin/net.connection": crate::host::Connection,
    },
});

pub use self::drover::plugin as wit;
pub use self::exports::drover::plugin as kinds;

/// The version of the package in `wit/`.
pub const VERSION: &str = "0.1.0";
