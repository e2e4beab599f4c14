//! The functions that a package exports for each kind, as `wit/kinds.wit` has them. They are found by
//! hand, since generated code looks under the name of one version alone.

use wasmtime::Store;
use wasmtime::component::{ComponentExportIndex, ComponentNamedList, Instance, Lift, Lower, TypedFunc};

use crate::bindings::wit::events::{RunModes, TimedEvent, Topic};
use crate::bindings::wit::types::{Failure, Invocation};
use crate::host::Host;

type Function<Parameters, T> = TypedFunc<Parameters, (Result<T, Failure>,)>;

/// A plugin's name, and two values.
type Named = (String, Vec<u8>, Vec<u8>);

pub trait Exports: Sized {
    fn find(interface: &mut Interface) -> wasmtime::Result<Self>;
}

/// One exported interface of an instance.
pub struct Interface<'a> {
    pub store: &'a mut Store<Host>,
    pub instance: Instance,
    pub index: ComponentExportIndex,
}

impl Interface<'_> {
    fn function<P, R>(&mut self, name: &str) -> wasmtime::Result<TypedFunc<P, R>>
    where
        P: ComponentNamedList + Lower,
        R: ComponentNamedList + Lift,
    {
        let index = self.instance.get_export_index(&mut *self.store, Some(&self.index), name);
        let index = index.ok_or_else(|| wasmtime::format_err!("it lacks the function '{name}'"))?;
        self.instance.get_typed_func(&mut *self.store, index)
    }
}

macro_rules! exports {
    ($($kind:ident { $($function:ident: $type:ty),* })*) => {$(
        pub struct $kind {
            $(pub $function: $type,)*
        }

        impl Exports for $kind {
            fn find(interface: &mut Interface) -> wasmtime::Result<Self> {
                Ok(Self { $($function: interface.function(stringify!($function))?,)* })
            }
        }
    )*};
}

exports! {
    Filter { apply: Function<Named, Vec<u8>>, test: Function<Named, bool> }
    Lookup { run: Function<Named, Vec<u8>> }
    // Either half.
    Module { run: Function<(Invocation,), Vec<u8>> }
    Callback { start: Function<(String, Vec<u8>, RunModes), Vec<Topic>>, handle: Function<(Vec<TimedEvent>,), ()> }
}
