//! The way from each exported function to the author's, and back.

pub mod arguments;
pub mod callback;
pub mod events;
pub mod filter;
pub mod lookup;
pub mod module;

use std::sync::Once;

use crate::bindings::wit::{log, types::Failure};
use crate::{Error, Result, Value, error};

pub fn unknown_name(name: &str) -> Error {
    error!("the manifest declares '{name}', but the plugin doesn't export it")
        .hint("add it to `export!`, or remove it from the manifest")
}

/// Without an operating system, a panic's message would be lost.
fn report_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| std::panic::set_hook(Box::new(|panic| log::crashing(&panic.to_string()))));
}

/// Encodes a result. The use of a marker gives that marker.
fn reply(result: Result<Value>) -> Result<Vec<u8>, Failure> {
    match result {
        Ok(value) => Ok(value.encode()),
        Err(error) => match error.marker() {
            Some(marker) => Ok(Value::Marker(marker.clone()).encode()),
            None => Err(error.into_failure()),
        },
    }
}
