//! WASI's environment, exit, random numbers and empty file system.

use drover_value::Diagnostic;
use wasmtime::component::{Resource, Val};

use super::{Context, Definitions, Handle};
use crate::bindings::wit::env::Host as _;
use crate::bindings::wit::random::Host as _;
use crate::world::Interface;

pub fn define(out: &mut Definitions, interface: &str, name: &str) -> Option<wasmtime::Result<()>> {
    Some(match (interface, name) {
        ("cli/environment", "get-environment") => out.func_wrap(name, |mut store: Context, ()| {
            let host = store.data_mut();
            // A runtime asks as it starts, and the audit log would blame that on the plugin that it interprets.
            Ok((if host.permit(Interface::Env).is_ok() && host.sources.is_none() {
                host.all()?
            } else {
                Vec::new()
            },))
        }),
        ("cli/environment", "get-arguments") => out.func_wrap(name, |_, ()| Ok((vec!["plugin"],))),
        ("cli/environment", "initial-cwd") => out.func_wrap(name, |_, ()| Ok((None::<String>,))),
        // Not a `Diagnostic`, so that it counts as a crash, with what it wrote to stderr as the reason.
        ("cli/exit", _) => out.func_new(name, |_, _, _, _| Err(wasmtime::format_err!("it exited"))),
        ("cli/terminal-stdin" | "cli/terminal-stdout" | "cli/terminal-stderr", _) => {
            out.func_wrap(name, |_, ()| Ok((None::<Resource<Handle>>,)))
        }
        (_, "get-random-bytes" | "get-insecure-random-bytes") => {
            out.func_wrap(name, |mut store: Context, (count,): (u64,)| {
                Ok((store.data_mut().bytes(count.try_into().unwrap_or(u32::MAX))?,))
            })
        }
        (_, "get-random-u64" | "get-insecure-random-u64") => out.func_wrap(name, |_, ()| Ok((number()?,))),
        ("random/insecure-seed", _) => out.func_wrap(name, |_, ()| Ok(((number()?, number()?),))),
        ("filesystem/preopens", "get-directories") => out.func_wrap(name, |mut store: Context, ()| {
            Ok((vec![(store.data_mut().wasi.open(Handle::Empty)?, "/")],))
        }),
        ("filesystem/types", "[method]descriptor.get-type") => {
            answer(out, name, Val::Enum("directory".into()))
        }
        ("filesystem/types", "[method]descriptor.get-flags") => {
            answer(out, name, Val::Flags(vec!["read".into(), "mutate-directory".into()]))
        }
        _ => return None,
    })
}

/// For a method of `/` that runtimes call as they start.
fn answer(out: &mut Definitions, name: &str, value: Val) -> wasmtime::Result<()> {
    out.func_new(name, move |mut store, _, arguments, results| {
        // A function that is defined this way must give back what it has borrowed.
        if let [Val::Resource(borrowed)] = arguments {
            borrowed.resource_drop(&mut store)?;
        }
        results.fill(Val::Result(Ok(Some(value.clone().into()))));
        Ok(())
    })
}

fn number() -> Result<u64, Diagnostic> {
    getrandom::u64().map_err(|error| Diagnostic::new(error).during("can't get random bytes"))
}
