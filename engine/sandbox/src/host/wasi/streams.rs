//! WASI's stdout and stderr, which go to the log, and its stdin, which is empty.

use wasmtime::component::{ComponentType, Lower, Resource};

use super::{Context, Definitions, Handle};

/// How much a guest is told that it may write at once.
const ROOM: u64 = 64 << 10;

type Stream = Resource<Handle>;

#[derive(ComponentType, Lower)]
#[component(variant)]
enum StreamError {
    #[component(name = "last-operation-failed")]
    #[expect(dead_code, reason = "no operation fails, but the type must match WASI's")]
    Failed(Resource<Handle>),
    #[component(name = "closed")]
    Closed,
}

fn done<T>(value: T) -> wasmtime::Result<(Result<T, StreamError>,)> {
    Ok((Ok(value),))
}

pub fn define(out: &mut Definitions, interface: &str, name: &str) -> Option<wasmtime::Result<()>> {
    let mut opener = |handle| {
        out.func_wrap(name, move |mut store: Context, ()| Ok((store.data_mut().wasi.open(handle)?,)))
    };
    Some(match (interface, name.strip_prefix("[method]").unwrap_or(name)) {
        ("cli/stdin", "get-stdin") => opener(Handle::Empty),
        ("cli/stdout", "get-stdout") => opener(Handle::Stdout),
        ("cli/stderr", "get-stderr") => opener(Handle::Stderr),
        (_, "input-stream.read" | "input-stream.blocking-read") => {
            out.func_wrap(name, |_, _: (Stream, u64)| Ok((Err::<Vec<u8>, _>(StreamError::Closed),)))
        }
        (_, "input-stream.subscribe" | "output-stream.subscribe") => out
            .func_wrap(name, |mut store: Context, _: (Stream,)| {
                Ok((store.data_mut().wasi.open(Handle::Alarm(0))?,))
            }),
        (_, "output-stream.check-write") => out.func_wrap(name, |_, _: (Stream,)| done(ROOM)),
        (_, "output-stream.flush" | "output-stream.blocking-flush") => {
            out.func_wrap(name, |_, _: (Stream,)| done(()))
        }
        (_, "output-stream.write" | "output-stream.blocking-write-and-flush") => {
            out.func_wrap(name, |mut store: Context, (stream, bytes): (Stream, Vec<u8>)| {
                let host = store.data_mut();
                let is_stderr = matches!(host.wasi.get(&stream), Handle::Stderr);
                done(host.log.print(is_stderr, &bytes)?)
            })
        }
        _ => return None,
    })
}
