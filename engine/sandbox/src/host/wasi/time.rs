//! WASI's clocks, and its polling, which only ever waits for one.

use wasmtime::component::{ComponentType, Lower, Resource};

use super::{Context, Definitions, Handle};
use crate::bindings::wit::clock::Host as _;
use crate::host::Host;

type Pollable = Resource<Handle>;

#[derive(ComponentType, Lower)]
#[component(record)]
struct Datetime {
    seconds: u64,
    nanoseconds: u32,
}

pub fn define(out: &mut Definitions, interface: &str, name: &str) -> Option<wasmtime::Result<()>> {
    Some(match (interface, name) {
        ("clocks/wall-clock", "now") => out.func_wrap(name, |mut store: Context, ()| {
            let now = store.data_mut().now()?;
            Ok((Datetime { seconds: now.seconds.try_into().unwrap_or(0), nanoseconds: now.nanoseconds },))
        }),
        ("clocks/wall-clock", "resolution") => {
            out.func_wrap(name, |_, ()| Ok((Datetime { seconds: 0, nanoseconds: 1 },)))
        }
        ("clocks/monotonic-clock", "now") => {
            out.func_wrap(name, |mut store: Context, ()| Ok((store.data_mut().monotonic()?,)))
        }
        ("clocks/monotonic-clock", "resolution") => out.func_wrap(name, |_, ()| Ok((1_u64,))),
        ("clocks/monotonic-clock", "subscribe-instant") => out
            .func_wrap(name, |mut store: Context, (time,): (u64,)| {
                Ok((store.data_mut().wasi.open(Handle::Alarm(time))?,))
            }),
        ("clocks/monotonic-clock", "subscribe-duration") => {
            out.func_wrap(name, |mut store: Context, (period,): (u64,)| {
                let time = store.data_mut().monotonic()?.saturating_add(period);
                Ok((store.data_mut().wasi.open(Handle::Alarm(time))?,))
            })
        }
        ("io/poll", "poll") => out.func_wrap(name, |mut store: Context, (all,): (Vec<Pollable>,)| {
            Ok((wait_for_any(store.data_mut(), &all)?,))
        }),
        ("io/poll", "[method]pollable.block") => out
            .func_wrap(name, |mut store: Context, (one,): (Pollable,)| {
                wait_for_any(store.data_mut(), &[one]).map(drop)
            }),
        ("io/poll", "[method]pollable.ready") => {
            out.func_wrap(name, |mut store: Context, (one,): (Pollable,)| {
                Ok((due(store.data(), &one) <= store.data_mut().monotonic()?,))
            })
        }
        _ => return None,
    })
}

fn due(host: &Host, pollable: &Pollable) -> u64 {
    match host.wasi.get(pollable) {
        Handle::Alarm(time) => time,
        _ => 0,
    }
}

/// Gives the positions of those that are ready. The wait counts towards the limit on time.
fn wait_for_any(host: &mut Host, pollables: &[Pollable]) -> wasmtime::Result<Vec<u32>> {
    let times = Vec::from_iter(pollables.iter().map(|pollable| due(host, pollable)));
    let first = *times.iter().min().ok_or_else(|| wasmtime::format_err!("it waited for nothing"))?;
    let now = host.monotonic()?;
    host.sleep(first.saturating_sub(now))?;
    Ok((0..).zip(times).filter(|(_, time)| *time <= first.max(now)).map(|(position, _)| position).collect())
}
