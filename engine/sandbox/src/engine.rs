//! wasmtime's settings. Compiled code loads only where they match, so both sides take them from here.

use drover_value::{Diagnostic, Result};
use rustix::process::{Resource, getrlimit};
use wasmtime::{Config, Engine};

use crate::limits;

pub fn new() -> Result<Engine> {
    let engine = config().and_then(|config| Engine::new(&config));
    engine.map_err(|error| Diagnostic::new(format!("can't start the WebAssembly runtime: {error:#}")))
}

fn config() -> wasmtime::Result<Config> {
    let mut config = Config::new();
    // Without a named target the code would use every feature of the controller's CPU.
    config.target(&triple())?;
    config.epoch_interruption(true);
    config.max_wasm_stack(limits::STACK_BYTES);
    config.wasm_memory64(false);
    // The default reserves over 4 GiB for each instance, which `ulimit -v` refuses.
    config.memory_reservation(0);
    config.memory_guard_size(64 << 10);
    config.memory_reservation_for_growth(room_to_grow());
    // These serve only debuggers, and would make each artifact larger to send and slower to load.
    config.native_unwind_info(false);
    config.generate_address_map(false);
    Ok(config)
}

fn triple() -> String {
    let library = if cfg!(target_env = "musl") { "musl" } else { "gnu" };
    format!("{}-unknown-linux-{library}", std::env::consts::ARCH)
}

/// A memory that outgrows this is copied. Compiled code doesn't depend on it, so the sides may differ.
fn room_to_grow() -> u64 {
    match getrlimit(Resource::As).current {
        Some(_) => 16 << 20,
        None => limits::MEMORY_BYTES as u64,
    }
}
