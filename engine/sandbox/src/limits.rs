//! Holds a guest to its limits. `docs/grants.md` lists those that a grant can set, and
//! `docs/contract.md` the rest.

use std::sync::Arc;
use std::time::Duration;

use drover_grants::{Limit, Rights};
use drover_value::{Diagnostic, Result};
use rustix::time::{ClockId, clock_gettime};
use wasmtime::ResourceLimiter;

const MIB: usize = 1 << 20;

/// Each level of nesting has a stack budget of its own, all on one thread.
pub const NESTED_STACK_BYTES: usize = 16 * MIB;
pub const NESTING: usize = 32;
pub const READ_BYTES: usize = 4 * MIB;
pub const RANDOM_BYTES: usize = MIB;
/// How often a third party's value may repeat a mapping handle.
pub const HANDLE_REPEATS: usize = 1000;
const TABLE_ELEMENTS: usize = 1_000_000;
const CORE_INSTANCES: usize = 256;
const MEMORIES: usize = 16;

/// What one instance has used: its memories and tables together, and the time of its present call.
pub struct Meter {
    rights: Arc<Rights>,
    pub memory: usize,
    tables: usize,
    /// The thread's processor time at the call's first tick. Most calls end before one.
    start: Option<Duration>,
    slept: Duration,
}

impl Meter {
    pub fn new(rights: Arc<Rights>) -> Self {
        Self { rights, memory: 0, tables: 0, start: None, slept: Duration::ZERO }
    }

    pub fn restart(&mut self) {
        (self.start, self.slept) = (None, Duration::ZERO);
    }

    /// Processor time, since waiting on a program, a socket or a busy machine is not the guest's doing.
    pub fn check_time(&mut self) -> Result<()> {
        let now = clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default();
        let used = self.slept.saturating_add(now - *self.start.get_or_insert(now));
        let seconds = self.rights.limits.get(Limit::Seconds);
        if used > Duration::from_secs(seconds as u64) {
            let cause = format!("its time is over the limit of {seconds} second(s)");
            return Err(self.rights.passed(Limit::Seconds, cause));
        }
        Ok(())
    }

    pub fn sleep(&mut self, period: Duration) -> Result<()> {
        self.slept = self.slept.saturating_add(period);
        self.check_time().map(|()| std::thread::sleep(period))
    }
}

/// Passing a limit ends the call, since a guest that is merely refused aborts without saying why.
impl ResourceLimiter for Meter {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.memory = self.memory.saturating_add(desired.saturating_sub(current));
        let most = self.rights.limits.memory_bytes();
        if self.memory > most {
            return Err(self.rights.passed(Limit::MemoryMib, too_large("its memory", most).message).into());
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

pub fn too_much_output(rights: &Rights, what: &str) -> Diagnostic {
    rights.passed(Limit::OutputMib, too_large(what, rights.limits.output_bytes()).message)
}
