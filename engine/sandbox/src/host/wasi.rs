//! WASI 0.2, as far as languages' runtimes need it to start, print, sleep and seed themselves.
//!
//! It has no files. WASI knows no modes or owners, so `chmod` would do nothing and a private file would
//! be made readable. With nothing opened, every file would seem not to exist. So `/` seems open, and
//! to use it ends the call.

mod basics;
mod streams;
mod time;

use std::collections::HashMap;

use drover_value::Diagnostic;
use wasmtime::StoreContextMut;
use wasmtime::component::types::{ComponentInstance, ComponentItem};
use wasmtime::component::{LinkerInstance, Resource, ResourceType, Val};

use super::Host;

const MOST_HANDLES: usize = 10_000;

type Context<'a> = StoreContextMut<'a, Host>;
type Definitions<'a> = LinkerInstance<'a, Host>;

/// Every one of WASI's resources.
#[derive(Clone, Copy)]
enum Handle {
    Stdout,
    Stderr,
    /// A pollable, which is ready from this time on the monotonic clock.
    Alarm(u64),
    /// stdin or `/`.
    Empty,
}

#[derive(Default)]
pub struct Handles {
    open: HashMap<u32, Handle>,
    last: u32,
}

impl Handles {
    fn open(&mut self, handle: Handle) -> wasmtime::Result<Resource<Handle>> {
        if self.open.len() >= MOST_HANDLES {
            return Err(Diagnostic::new(format!("it has more than {MOST_HANDLES} WASI handles")).into());
        }
        while self.open.contains_key(&self.last) {
            self.last = self.last.wrapping_add(1);
        }
        self.open.insert(self.last, handle);
        Ok(Resource::new_own(self.last))
    }

    fn get(&self, resource: &Resource<Handle>) -> Handle {
        self.open.get(&resource.rep()).copied().unwrap_or(Handle::Empty)
    }
}

/// The interface that an import names, such as `io/poll`, if it is one of WASI 0.2's.
pub fn interface(import: &str) -> Option<&str> {
    let (interface, version) = import.strip_prefix("wasi:")?.split_once('@')?;
    version.starts_with("0.2.").then_some(interface)
}

/// Defines all that a package imports from one interface. What isn't served ends a call that uses it.
pub fn link(
    out: &mut Definitions,
    interface: &str,
    wanted: &ComponentInstance,
    engine: &wasmtime::Engine,
) -> wasmtime::Result<()> {
    for (name, item) in wanted.exports(engine) {
        match item.ty {
            ComponentItem::Resource(_) => {
                out.resource(name, ResourceType::host::<Handle>(), |mut store, handle| {
                    store.data_mut().wasi.open.remove(&handle);
                    Ok(())
                })?
            }
            ComponentItem::ComponentFunc(_) => {
                let served = basics::define(out, interface, name)
                    .or_else(|| streams::define(out, interface, name))
                    .or_else(|| time::define(out, interface, name));
                served.unwrap_or_else(|| refuse(out, interface, name))?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn refuse(out: &mut Definitions, interface: &str, name: &str) -> wasmtime::Result<()> {
    let (interface, function) = (interface.to_owned(), name.to_owned());
    out.func_new(name, move |_, _, arguments, _| Err(refusal(&interface, &function, arguments).into()))
}

fn refusal(interface: &str, function: &str, arguments: &[Val]) -> Diagnostic {
    const LONGEST_PATH: usize = 4096;
    let path = arguments.iter().find_map(|argument| match argument {
        Val::String(path) => Some(format!(" on {:?}", &path[..path.floor_char_boundary(LONGEST_PATH)])),
        _ => None,
    });
    let (what, replacement) = match interface.split('/').next() {
        Some("filesystem") => (format!("its language's own file API{}", path.unwrap_or_default()), "`fs`"),
        Some("sockets" | "http") => ("its language's own network API".to_owned(), "`net` or `http`"),
        _ => (format!("'{function}' of wasi:{interface}"), "interfaces"),
    };
    Diagnostic::new(format!("it used {what}, which is not supported in a plugin"))
        .hint(format!("its author must use drover's {replacement}, as the SDKs do"))
}
