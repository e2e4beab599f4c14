//! What a guest can make the host hold. `docs/contract.md` lists these.

use drover_value::Diagnostic;
use wasmtime::{StoreLimits, StoreLimitsBuilder};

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

pub fn store() -> StoreLimits {
    let builder = StoreLimitsBuilder::new().memory_size(MEMORY_BYTES).table_elements(1_000_000);
    builder.memories(4).tables(64).instances(256).trap_on_grow_failure(true).build()
}

/// The error for passing a limit that is a whole number of MiB.
pub fn too_large(what: &str, limit: usize) -> Diagnostic {
    Diagnostic::new(format!("{what} is over the limit of {} MiB", limit / MIB))
}
