//! Sends a loop's items to their target without waiting for each one's result.
//!
//! An item starts, on a thread of its own, as soon as the one before it has been sent. The agent runs
//! them in order, and each waits for its *turn* before it looks at its result. An item that is *ahead*
//! of its turn is *spoiled* by anything that an earlier one might change: the registered variable, a
//! lookup, the clock, a file on the controller, or new facts. It has then done nothing, and is run again
//! in its turn, as are all after it. So nobody can tell a convoy from a plain loop, but by its speed.

mod place;

use std::collections::VecDeque;
use std::path::PathBuf;

use drover_transport::Ticket;
use parking_lot::{Condvar, Mutex};
pub(crate) use place::{
    Place, before_reading, check, depend, is_spoiled, send, settle, wait_for_turn, wait_unless_led,
};

/// The most items that are under way at once.
pub(crate) const LENGTH: usize = 32;

#[derive(Default)]
pub(crate) struct Convoy {
    state: Mutex<State>,
    may_start: Condvar,
    /// Each item waits on that of its index, so that a turn wakes one thread.
    turns: [Condvar; LENGTH],
}

#[derive(Default)]
struct State {
    /// The first item that has not started.
    next: usize,
    /// The first that has not been concluded.
    turn: usize,
    /// The one that has started, and may yet send something.
    boarding: Option<usize>,
    /// No further item starts ahead of its turn.
    is_single_file: bool,
    /// The latest item that gave facts.
    teacher: Option<usize>,
    /// Of the latest call.
    ticket: Option<Ticket>,
    /// The paths that items under way were given, as far as the controller can tell.
    paths: VecDeque<(usize, Option<PathBuf>)>,
}

impl Convoy {
    /// Waits until the next of `count` items may start. A helper gets none once they go in single file.
    pub fn claim(&self, count: usize, is_helper: bool) -> Option<usize> {
        let mut state = self.state.lock();
        loop {
            if state.next >= count || is_helper && state.is_single_file {
                self.may_start.notify_all();
                return None;
            }
            if state.boarding.is_none() && (!state.is_single_file || state.turn == state.next) {
                state.boarding = Some(state.next);
                state.next += 1;
                return state.boarding;
            }
            self.may_start.wait(&mut state);
        }
    }

    /// Ends the turn of the item whose turn it is.
    pub fn pass_turn(&self, gave_facts: bool) {
        let mut state = self.state.lock();
        let index = state.turn;
        if gave_facts {
            (state.teacher, state.is_single_file) = (Some(index), true);
        }
        state.boarding.take_if(|boarding| *boarding == index);
        state.paths.retain(|(owner, _)| *owner != index);
        state.turn += 1;
        self.turns[state.turn % LENGTH].notify_all();
        if state.is_single_file {
            self.may_start.notify_all();
        }
    }

    /// After a panic, so that no thread waits for ever.
    pub fn abandon(&self) {
        let mut state = self.state.lock();
        (state.next, state.turn, state.is_single_file) = (usize::MAX / 2, usize::MAX / 2, true);
        self.turns.iter().chain([&self.may_start]).for_each(|waiting| _ = waiting.notify_all());
    }
}
