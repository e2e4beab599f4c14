//! wasmtime's settings. Compiled code loads only where they match, so both sides take them from here.

use std::time::Duration;

use drover_value::{Diagnostic, Result};
use rustix::process::{Resource, getrlimit};
use wasmtime::{Config, Engine};

/// How often a guest that is at work has its time checked.
const TICK: Duration = Duration::from_millis(100);

/// A memory that outgrows this is copied.
const ROOM_TO_GROW: u64 = 2 << 30;

/// The size of the stack is the engine's to set, but compiled code doesn't depend on it.
pub fn new(stack_bytes: usize) -> Result<Engine> {
    let engine = config(stack_bytes).and_then(|config| Engine::new(&config)).and_then(ticking);
    engine.map_err(|error| Diagnostic::new(format!("can't start the WebAssembly runtime: {error:#}")))
}

fn ticking(engine: Engine) -> wasmtime::Result<Engine> {
    let weak = engine.weak();
    let tick = move || {
        while weak.upgrade().inspect(Engine::increment_epoch).is_some() {
            std::thread::sleep(TICK);
        }
    };
    std::thread::Builder::new().name("epochs".into()).stack_size(64 << 10).spawn(tick)?;
    Ok(engine)
}

fn config(stack_bytes: usize) -> wasmtime::Result<Config> {
    let mut config = Config::new();
    // Without a named target the code would use every feature of the controller's CPU.
    config.target(&triple())?;
    config.epoch_interruption(true);
    config.max_wasm_stack(stack_bytes).async_stack_size(stack_bytes);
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

/// Compiled code doesn't depend on it, so the sides may differ.
fn room_to_grow() -> u64 {
    match getrlimit(Resource::As).current {
        Some(_) => 16 << 20,
        None => ROOM_TO_GROW,
    }
}
