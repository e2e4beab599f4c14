use std::cell::RefCell;

use serde::de::DeserializeOwned;

use super::events::{Event, RunModes, Topic};
use crate::bindings::wit::{events as wire, types::Failure};
use crate::clock::Instant;
use crate::{Context, Error, Result, Value, from_value};

/// Watches a run. One value lives from the first event to the last.
pub trait Callback: Sized + 'static {
    /// The manifest's parameters, as `ansible.cfg` and the environment set them.
    type Options: DeserializeOwned;

    fn start(options: Self::Options, modes: RunModes) -> Result<Self>;

    /// The events that it wants. This is asked once, after [`start`](Self::start).
    fn topics(&self) -> Vec<Topic>;

    /// `time` is when the event happened. An error is shown as a warning, and later events still come.
    fn handle(&mut self, event: Event, time: Instant) -> Result<()>;

    /// Called when no more events are waiting, for a callback that gathers its output.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

type Handler = Box<dyn FnMut(Vec<wire::TimedEvent>) -> Result<()>>;

thread_local! {
    static RUNNING: RefCell<Option<Handler>> = const { RefCell::new(None) };
}

pub fn start(options: &[u8], start: impl FnOnce(Value) -> Result<Vec<Topic>>) -> Result<Vec<Topic>, Failure> {
    super::report_panics();
    start(Value::decode(options)).map_err(Error::into_failure)
}

pub fn install<C: Callback>(options: Value, modes: RunModes) -> Result<Vec<Topic>> {
    let mut callback = C::start(from_value(options)?, modes)?;
    let topics = callback.topics();
    RUNNING.set(Some(Box::new(move |events| {
        let handle = |wire::TimedEvent { time, event }| callback.handle(Event::decode(event), time).err();
        let mut errors = Vec::from_iter(events.into_iter().filter_map(handle));
        errors.extend(callback.flush().err());
        // A batch has room for one failure, and the others must not go unseen.
        errors.iter().skip(1).for_each(|error| crate::log::warning(error.message()));
        errors.into_iter().next().map_or(Ok(()), Err)
    })));
    Ok(topics)
}

pub fn handle(events: Vec<wire::TimedEvent>) -> Result<(), Failure> {
    let handle =
        |running: &mut Option<Handler>| running.as_mut().context("the callback has not started")?(events);
    RUNNING.with_borrow_mut(handle).map_err(Error::into_failure)
}
