//! One running copy of a package, and what becomes of a call that goes wrong.

use std::cell::Cell;
use std::fmt;

use drover_grants::Limit;
use drover_value::{Diagnostic, Result};
use wasmtime::component::ComponentExportIndex;
use wasmtime::{Store, Trap, UpdateDeadline, WasmBacktrace};

use crate::exports::{Exports, Interface};
use crate::host::Host;
use crate::limits;
use crate::loaded::{Loaded, mismatch};
use crate::world::World;

/// The plugin that a call is for, as errors name it: `the filter 'banner'`.
pub type Subject<'a> = &'a dyn fmt::Display;

pub struct Instance<E> {
    store: Store<Host>,
    exports: E,
}

impl<E: Exports> Instance<E> {
    pub fn new(package: &Loaded, host: Host, subject: Subject) -> Result<Self> {
        let cannot_run = |cause: Diagnostic| cause.during(format_args!("{subject} can't run"));
        let index = find_export(package, host.world).map_err(cannot_run)?;
        let mut store = Store::new(package.linked.engine(), host);
        store.limiter(|host| &mut host.meter);
        store.set_hostcall_fuel(store.data().gate.rights.limits.output_bytes());
        store.epoch_deadline_callback(|mut store| {
            store.data_mut().meter.check_time()?;
            Ok(UpdateDeadline::Continue(1))
        });
        let instance = enter(&mut store, subject, |store| package.linked.instantiate(store))?;
        let exports = E::find(&mut Interface { store: &mut store, instance, index });
        Ok(Self { store, exports: exports.map_err(|error| cannot_run(mismatch(package.version, &error)))? })
    }

    pub fn host(&mut self) -> &mut Host {
        self.store.data_mut()
    }

    /// A trap poisons the store, so the instance comes back only from a call that had none.
    pub fn call<T>(
        mut self,
        subject: Subject,
        function: impl FnOnce(&E, &mut Store<Host>) -> wasmtime::Result<(T,)>,
    ) -> Result<(Self, T)> {
        let (returned,) = enter(&mut self.store, subject, |store| function(&self.exports, store))?;
        Ok((self, returned))
    }
}

fn find_export(package: &Loaded, world: World) -> Result<ComponentExportIndex> {
    let name = package.version.name_of(&world.export());
    package.linked.component().get_export_index(None, name.as_str()).ok_or_else(|| {
        Diagnostic::new(format!("its package doesn't export '{name}'"))
            .hint("the manifest declares a plugin that the code lacks; correct one and rebuild the package")
    })
}

/// The only way into a guest.
fn enter<T>(
    store: &mut Store<Host>,
    subject: Subject,
    run: impl FnOnce(&mut Store<Host>) -> wasmtime::Result<T>,
) -> Result<T> {
    let _level = Level::descend(subject, store.data().gate.rights.limits.stack_bytes())?;
    store.data_mut().meter.restart();
    store.set_epoch_deadline(1);
    let outcome = run(store);
    store.data_mut().log.finish_lines();
    outcome.map_err(|error| explain(&error, store.data_mut(), subject))
}

pub fn stopped(cause: Diagnostic, subject: Subject) -> Diagnostic {
    let verb = if cause.is_denial() { "denied" } else { "stopped" };
    cause.during(format_args!("{subject} was {verb}"))
}

fn explain(error: &wasmtime::Error, host: &mut Host, subject: Subject) -> Diagnostic {
    let (rights, root) = (&host.gate.rights, error.root_cause().to_string());
    let crashed = |reason: &str| format!("{subject} crashed: {}", reason.trim_start_matches("wasm trap: "));
    let mut cause = match (error.downcast_ref::<Diagnostic>(), error.downcast_ref::<Trap>()) {
        (Some(cause), _) if cause.is_denial() => return stopped(cause.clone(), subject),
        (Some(cause), _) => stopped(cause.clone(), subject),
        (_, Some(Trap::StackOverflow)) => rights.passed(Limit::StackKib, crashed(&root)),
        // wasmtime has no type for this error.
        _ if root.contains("fuel allocated for hostcalls") => {
            stopped(limits::too_much_output(rights, "what it handed over"), subject)
        }
        _ => Diagnostic::new(crashed(&host.log.take_last_words().unwrap_or(root))),
    };
    cause.message.extend(error.downcast_ref::<WasmBacktrace>().map(backtrace));
    cause
}

fn backtrace(trace: &WasmBacktrace) -> String {
    const MOST_FRAMES: usize = 12;
    const LONGEST_NAME: usize = 160;
    let mut text = "\nguest backtrace:".to_owned();
    for frame in trace.frames().iter().take(MOST_FRAMES) {
        let name = match frame.func_name() {
            Some(name) => format!("{:#}", rustc_demangle::demangle(name)),
            None => format!("function {}", frame.func_index()),
        };
        text += &format!("\n  {}", &name[..name.floor_char_boundary(LONGEST_NAME)]);
    }
    text
}

thread_local! {
    /// How many guests are on this thread's stack, and how much of it they may take.
    static NESTED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// Counts one guest on this thread's stack for as long as it lives.
struct Level {
    outer: (usize, usize),
}

impl Level {
    fn descend(subject: Subject, stack_bytes: usize) -> Result<Self> {
        let outer @ (depth, bytes) = NESTED.get();
        if depth >= limits::NESTING || bytes + stack_bytes > limits::NESTED_STACK_BYTES {
            let message = format!("{subject} can't run: plugin calls nest more than {depth} deep");
            return Err(Diagnostic::new(message).hint("look for a template or variable that uses itself"));
        }
        NESTED.set((depth + 1, bytes + stack_bytes));
        Ok(Self { outer })
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        NESTED.set(self.outer);
    }
}
