use std::cell::RefCell;

use serde::de::DeserializeOwned;

use super::events::Event;
use crate::bindings::wit::{events as wire, types::Failure};
use crate::{Context, Error, Result, Value, from_value};

/// Watches a run. One value lives from the first event to the last.
pub trait Callback: Sized + 'static {
    /// The manifest's parameters, as `ansible.cfg` and the environment set them.
    type Options: DeserializeOwned;

    fn start(options: Self::Options, verbosity: u8) -> Result<Self>;

    fn handle(&mut self, event: Event) -> Result<()>;

    /// Called when no more events are waiting, for a callback that gathers its output.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

type Handler = Box<dyn FnMut(Vec<wire::Event>) -> Result<()>>;

thread_local! {
    static RUNNING: RefCell<Option<Handler>> = const { RefCell::new(None) };
}

pub fn start(options: &[u8], start: impl FnOnce(Value) -> Result<()>) -> Result<(), Failure> {
    super::report_panics();
    start(Value::decode(options)).map_err(Error::into_failure)
}

pub fn install<C: Callback>(options: Value, verbosity: u8) -> Result<()> {
    let mut callback = C::start(from_value(options)?, verbosity)?;
    RUNNING.set(Some(Box::new(move |events| {
        let handled = events.into_iter().try_for_each(|event| callback.handle(Event::decode(event)));
        handled.and(callback.flush())
    })));
    Ok(())
}

pub fn handle(events: Vec<wire::Event>) -> Result<(), Failure> {
    let handle =
        |running: &mut Option<Handler>| running.as_mut().context("the callback has not started")?(events);
    RUNNING.with_borrow_mut(handle).map_err(Error::into_failure)
}
