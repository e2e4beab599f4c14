//! What a guest can make the host hold. `docs/contract.md` lists these.

use drover_value::Diagnostic;
use wasmtime::ResourceLimiter;

const MIB: usize = 1 << 20;

pub const MEMORY_BYTES: usize = 2048 * MIB;
pub const STACK_BYTES: usize = MIB / 2;
/// Each level of nesting has a stack budget of its own, all on one thread.
pub const NESTING: usize = 32;
/// The arguments of one host call, the result of a plugin, or the output of a program.
pub const TRANSFER_BYTES: usize = 512 * MIB;
/// An item takes one byte in CBOR and up to a hundred once decoded, so bytes alone are no bound.
pub const VALUE_ITEMS: usize = 10_000_000;
pub const MAPPING_HANDLES: u32 = 10_000_000;
pub const OPEN_FILES: usize = 256;
pub const READ_BYTES: usize = 4 * MIB;
pub const RANDOM_BYTES: usize = MIB;
pub const LOG_BYTES: usize = 16 * MIB;
const TABLE_ELEMENTS: usize = 1_000_000;
const CORE_INSTANCES: usize = 256;
const MEMORIES: usize = 16;

/// What one instance has grown to, in all its memories and tables together.
#[derive(Default)]
pub struct Growth {
    pub memory: usize,
    tables: usize,
}

/// Passing a limit ends the call, since a guest that is merely refused aborts without saying why.
impl ResourceLimiter for Growth {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.memory = self.memory.saturating_add(desired.saturating_sub(current));
        if self.memory > MEMORY_BYTES {
            return Err(too_large("its memory", MEMORY_BYTES).into());
        }
        Ok(true)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        Err(Diagnostic::new(format!("it can't get more memory: {}", error.root_cause())).into())
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.tables = self.tables.saturating_add(desired.saturating_sub(current));
        if self.tables > TABLE_ELEMENTS {
            return Err(
                Diagnostic::new(format!("its tables have more than {TABLE_ELEMENTS} elements")).into()
            );
        }
        Ok(true)
    }

    fn instances(&self) -> usize {
        CORE_INSTANCES
    }

    fn memories(&self) -> usize {
        MEMORIES
    }
}

/// The error for passing a limit that is a whole number of MiB.
pub fn too_large(what: &str, limit: usize) -> Diagnostic {
    Diagnostic::new(format!("{what} is over the limit of {} MiB", limit / MIB))
}
