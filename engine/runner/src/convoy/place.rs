//! The item of a convoy that this thread is running. All that the thread evaluates is for that item.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use drover_grants::real_path;
use drover_plugin::Log;
use drover_transport::{Connections, Endpoint, ModuleRequest, Route, Ticket, TransportError};
use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::Tripwire;

use super::{Convoy, LENGTH};

thread_local! {
    static CURRENT: RefCell<Option<Rc<Place>>> = const { RefCell::new(None) };
}

pub(crate) struct Place {
    convoy: Arc<Convoy>,
    index: usize,
    /// It has seen what the items before this one left.
    seen: usize,
    tripwire: Arc<Tripwire>,
    stage: Cell<Stage>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Ahead,
    /// It has been sent, or its turn has come and it was not spoiled.
    Committed,
    Spoiled,
}

fn current() -> Option<Rc<Place>> {
    CURRENT.with_borrow(Clone::clone)
}

impl Place {
    /// Runs an item, and returns in its turn. There is no outcome if it was spoiled.
    pub fn take<T>(
        convoy: &Arc<Convoy>,
        index: usize,
        seen: usize,
        tripwire: Arc<Tripwire>,
        item: impl FnOnce() -> T,
    ) -> Option<T> {
        let stage = Cell::new(if seen < index { Stage::Ahead } else { Stage::Committed });
        CURRENT.set(Some(Rc::new(Self { convoy: convoy.clone(), index, seen, tripwire, stage })));
        let outcome = item();
        let outcome = settle().ok().map(|()| outcome);
        CURRENT.set(None);
        if outcome.is_none() {
            // It holds a connection, which the second try may have to wait for.
            convoy.state.lock().ticket = None;
        }
        outcome
    }

    fn spoil(&self) -> Diagnostic {
        self.stage.set(Stage::Spoiled);
        self.convoy.state.lock().is_single_file = true;
        Diagnostic::new("this item must wait for those before it")
    }

    fn check(&self) -> Result<()> {
        let has_missed_facts =
            || self.convoy.state.lock().teacher.is_some_and(|teacher| teacher >= self.seen);
        match self.stage.get() {
            Stage::Committed => Ok(()),
            Stage::Ahead if !self.tripwire.is_tripped() && !has_missed_facts() => Ok(()),
            _ => Err(self.spoil()),
        }
    }

    fn wait_for_turn(&self) -> Result<()> {
        self.convoy.turns[self.index % LENGTH]
            .wait_while(&mut self.convoy.state.lock(), |state| state.turn < self.index);
        self.check().map(|()| self.stage.set(Stage::Committed))
    }

    fn let_next_start(&self) {
        if self.convoy.state.lock().boarding.take_if(|boarding| *boarding == self.index).is_some() {
            self.convoy.may_start.notify_one();
        }
    }

    fn ticket_to_follow(&self, route: &Route) -> Option<Ticket> {
        let state = self.convoy.state.lock();
        state
            .ticket
            .clone()
            .filter(|ticket| !state.is_single_file && state.turn < self.index && ticket.leads_along(route))
    }

    fn lead(&self, ticket: Ticket, paths: Vec<Option<PathBuf>>) {
        self.stage.set(Stage::Committed);
        let mut state = self.convoy.state.lock();
        state.ticket = Some(ticket);
        state.paths.extend(paths.into_iter().map(|path| (self.index, path)));
        drop(state);
        self.let_next_start();
    }
}

/// Fails in an item that is spoiled.
pub(crate) fn check() -> Result<()> {
    current().map_or(Ok(()), |place| place.check())
}

pub(crate) fn is_spoiled() -> bool {
    check().is_err()
}

/// Comes before anything that has effects, or that an earlier item may have an effect on.
pub(crate) fn depend() -> Result<()> {
    current().filter(|place| place.stage.get() != Stage::Committed).map_or(Ok(()), |place| Err(place.spoil()))
}

/// The target may share its files with the controller. `path` was found in one of the `folders`.
pub(crate) fn before_reading(path: &Path, folders: &[PathBuf]) -> Result<()> {
    let Some(place) = current().filter(|place| place.stage.get() != Stage::Committed) else { return Ok(()) };
    let read = Vec::from_iter(folders.iter().map(PathBuf::as_path).chain([path]).flat_map(real_path));
    let is_apart =
        |written: &PathBuf| read.iter().all(|read| !read.starts_with(written) && !written.starts_with(read));
    let is_safe =
        place.convoy.state.lock().paths.iter().all(|(_, written)| written.as_ref().is_some_and(is_apart));
    if is_safe { Ok(()) } else { depend() }
}

pub(crate) fn wait_for_turn() -> Result<()> {
    current().map_or(Ok(()), |place| place.wait_for_turn())
}

/// A controller half may start early only if an earlier item's has shown that it allows that.
pub(crate) fn wait_unless_led() -> Result<()> {
    current()
        .filter(|place| place.convoy.state.lock().ticket.is_none())
        .map_or(Ok(()), |place| place.wait_for_turn())
}

/// For an item that will send nothing more. It returns in that item's turn.
pub(crate) fn settle() -> Result<()> {
    let Some(place) = current() else { return Ok(()) };
    // Whether it is spoiled must be known before the next can be sent.
    place.check().ok();
    place.let_next_start();
    place.wait_for_turn()
}

/// Runs a module. It blocks the thread. `is_last` promises that the item has no further use for the target.
pub(crate) async fn send(
    connections: &Connections,
    route: &Route,
    request: ModuleRequest,
    is_last: bool,
    log: &dyn Log,
) -> Result<Map, TransportError> {
    let Some(place) = current() else { return connections.send(route, request).await?.result(log).await };
    place.check()?;
    let paths = paths_of(&request);
    if let Some(ticket) = place.ticket_to_follow(route).filter(|_| is_last) {
        let flight =
            ticket.follow(request).await.inspect_err(|_| place.convoy.state.lock().is_single_file = true)?;
        drop(ticket);
        place.lead(flight.ticket(), paths);
        place.wait_for_turn()?;
        return flight.result_if_run(log).await?.ok_or_else(|| place.spoil().into());
    }
    place.wait_for_turn()?;
    place.convoy.state.lock().ticket = None;
    let flight = connections.send(route, request).await?;
    match route.endpoint {
        // There is no round trip to save.
        Endpoint::Local => place.convoy.state.lock().is_single_file = true,
        _ if is_last => place.lead(flight.ticket(), paths),
        _ => {}
    }
    flight.result(log).await
}

/// Each as it would be if the target were this machine, or none where that can't be told.
fn paths_of(request: &ModuleRequest) -> Vec<Option<PathBuf>> {
    let here = |path: &Value| {
        let path = path.as_str().filter(|path| !path.contains('$'))?;
        let path = Some(path.strip_prefix("~/").unwrap_or(path)).filter(|path| !path.starts_with('~'))?;
        real_path(&std::env::home_dir()?.join(path)).ok()
    };
    let given = request.path_parameters.iter().filter_map(|name| request.arguments.get(name));
    given.flat_map(Value::one_or_many).map(here).collect()
}
