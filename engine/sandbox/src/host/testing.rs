//! For testing host functions with no guest.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use drover_grants::{Act, Rights};
use drover_plugin::{Level, Log, Permit};

use super::{Files, Host};
use crate::bindings::wit::types::OsError;
use crate::os_error::{OsFailure, OsResult, describe};
use crate::world::World;

struct Silence;

impl Log for Silence {
    fn write(&self, _: Level, _: &str) {}

    fn record(&self, _: &Act) {}
}

pub fn permit() -> Permit {
    Permit { rights: Arc::new(Rights::unbounded()), log: Arc::new(Silence) }
}

pub fn host(world: World) -> Host {
    Host::new(world, permit())
}

pub fn host_in(world: World, directory: &Path) -> Host {
    let mut host = host(world);
    host.files = Files::new(Some(directory.into()), directory.into());
    host
}

/// The error that the guest would be told of.
pub fn reported<T: Debug>(result: OsResult<T>) -> OsError {
    match result {
        Err(OsFailure::Reported(error)) => describe(&error),
        other => panic!("expected an error for the guest, got {other:?}"),
    }
}

/// The message that would end the call.
pub fn fatal<T: Debug>(result: OsResult<T>) -> String {
    match result {
        Err(OsFailure::Fatal(cause)) => cause.message,
        other => panic!("expected the call to end, got {other:?}"),
    }
}
