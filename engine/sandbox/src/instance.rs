//! One running copy of a package, and what becomes of a call that goes wrong.

use std::cell::Cell;
use std::fmt;

use drover_value::{Diagnostic, Result};
use wasmtime::component::InstancePre;
use wasmtime::{Store, Trap};

use crate::bindings::{VERSION, kinds};
use crate::host::Host;
use crate::limits;
use crate::loaded::{Loaded, mismatch};
use crate::world::World;

/// The plugin that a call is for, as errors name it: `the filter 'banner'`.
pub type Subject<'a> = &'a dyn fmt::Display;

/// The functions that a package exports for one kind.
pub trait Exports: Sized {
    fn find(
        linked: &InstancePre<Host>,
        store: &mut Store<Host>,
        instance: &wasmtime::component::Instance,
    ) -> wasmtime::Result<Self>;
}

macro_rules! exports {
    ($($kind:ident),*) => {$(
        impl Exports for kinds::$kind::Guest {
            fn find(
                linked: &InstancePre<Host>,
                store: &mut Store<Host>,
                instance: &wasmtime::component::Instance,
            ) -> wasmtime::Result<Self> {
                kinds::$kind::GuestIndices::new(linked)?.load(store, instance)
            }
        }
    )*};
}

exports!(filter, lookup, callback, module, controller);

pub struct Instance<E> {
    store: Store<Host>,
    exports: E,
}

impl<E: Exports> Instance<E> {
    pub fn new(package: &Loaded, host: Host, subject: Subject) -> Result<Self> {
        let cannot_run = |cause: Diagnostic| cause.during(format_args!("{subject} can't run"));
        check_export(package, host.world).map_err(cannot_run)?;
        let mut store = Store::new(package.linked.engine(), host);
        store.limiter(|host| &mut host.growth);
        store.set_hostcall_fuel(limits::TRANSFER_BYTES);
        // Nothing advances the epoch, so this is never reached. The default is reached at once.
        store.set_epoch_deadline(1);
        let instance = enter(&mut store, subject, |store| package.linked.instantiate(store))?;
        let exports = E::find(&package.linked, &mut store, &instance);
        Ok(Self { store, exports: exports.map_err(|error| cannot_run(mismatch(&error)))? })
    }

    pub fn host(&mut self) -> &mut Host {
        self.store.data_mut()
    }

    /// A trap poisons the store, so the instance comes back only from a call that had none.
    pub fn call<T>(
        mut self,
        subject: Subject,
        function: impl FnOnce(&E, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> Result<(Self, T)> {
        let returned = enter(&mut self.store, subject, |store| function(&self.exports, store))?;
        Ok((self, returned))
    }
}

fn check_export(package: &Loaded, world: World) -> Result<()> {
    let name = format!("drover:plugin/{}@{VERSION}", world.export());
    match package.linked.component().get_export_index(None, name.as_str()) {
        Some(_) => Ok(()),
        None => Err(Diagnostic::new(format!("its package doesn't export '{name}'"))
            .hint("the manifest declares a plugin that the code lacks; correct one and rebuild the package")),
    }
}

/// The only way into a guest.
fn enter<T>(
    store: &mut Store<Host>,
    subject: Subject,
    run: impl FnOnce(&mut Store<Host>) -> wasmtime::Result<T>,
) -> Result<T> {
    let _level = Level::descend(subject)?;
    run(store).map_err(|error| explain(&error, store.data_mut().log.take_last_words(), subject))
}

fn explain(error: &wasmtime::Error, last_words: Option<String>, subject: Subject) -> Diagnostic {
    if let Some(cause) = error.downcast_ref::<Diagnostic>() {
        return cause.clone().during(format_args!("{subject} was stopped"));
    }
    let reason = last_words.unwrap_or_else(|| match error.downcast_ref::<Trap>() {
        Some(trap) => trap.to_string().trim_start_matches("wasm trap: ").to_owned(),
        None => error.root_cause().to_string(),
    });
    Diagnostic::new(format!("{subject} crashed: {reason}"))
}

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Counts one guest on this thread's stack for as long as it lives.
struct Level;

impl Level {
    fn descend(subject: Subject) -> Result<Self> {
        if DEPTH.get() >= limits::NESTING {
            let message =
                format!("{subject} can't run: plugin calls nest more than {} deep", limits::NESTING);
            return Err(Diagnostic::new(message).hint("look for a template or variable that uses itself"));
        }
        DEPTH.set(DEPTH.get() + 1);
        Ok(Self)
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
