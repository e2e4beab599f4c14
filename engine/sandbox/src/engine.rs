//! wasmtime's settings. Compiled code loads only where they match, so both sides take them from here.

use std::time::Duration;

use drover_plugin::Platform;
use drover_value::{Diagnostic, Result};
use wasmtime::{Config, Engine};

/// How often a guest that is at work has its time checked.
const TICK: Duration = Duration::from_millis(100);

/// Where address space is short, a memory that outgrows this is copied.
const ROOM_TO_GROW: u64 = 16 << 20;

/// The size of the stack is the engine's to set, but compiled code doesn't depend on it.
pub fn new(stack_bytes: usize) -> Result<Engine> {
    let engine = config(&Platform::own())
        .and_then(|mut config| Engine::new(config.max_wasm_stack(stack_bytes).async_stack_size(stack_bytes)));
    engine.and_then(ticking).map_err(cannot_start)
}

/// An engine that only compiles.
pub fn for_platform(platform: &Platform) -> Result<Engine> {
    config(platform).and_then(|config| Engine::new(&config)).map_err(cannot_start)
}

fn cannot_start(error: wasmtime::Error) -> Diagnostic {
    Diagnostic::new(format!("can't start the WebAssembly runtime: {error:#}"))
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

fn config(platform: &Platform) -> wasmtime::Result<Config> {
    let mut config = Config::new();
    // Without a named target the code would use every feature of the controller's CPU.
    config.target(&platform.target)?;
    config.epoch_interruption(true);
    config.wasm_memory64(false);
    // By default each instance reserves all 4 GiB that it can address, so its code needs no bounds checks.
    if platform.is_cramped {
        config.memory_reservation(0).memory_guard_size(64 << 10).memory_reservation_for_growth(ROOM_TO_GROW);
    }
    // These serve only debuggers, and would make each artifact larger to send and slower to load.
    config.native_unwind_info(false);
    config.generate_address_map(false);
    Ok(config)
}
