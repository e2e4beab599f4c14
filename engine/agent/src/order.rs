//! Which exchanges must wait for which. The controller sends some before it has heard of earlier ones.

use std::collections::{HashMap, HashSet};

use drover_protocol::frame::Id;
use parking_lot::{Condvar, Mutex};

#[derive(Default)]
pub struct Order {
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each with the key of the package that it installs, if it does.
    open: HashMap<Id, Option<String>>,
    /// Those that ended in a way that the next call was not prepared for.
    dead_ends: HashSet<Id>,
}

impl Order {
    pub fn begin(&self, id: Id, installs: Option<String>) {
        self.state.lock().open.insert(id, installs);
    }

    pub fn end(&self, id: Id) {
        self.state.lock().open.remove(&id);
        self.has_changed.notify_all();
    }

    /// To be said before it ends.
    pub fn withhold_next(&self, id: Id) {
        self.state.lock().dead_ends.insert(id);
    }

    pub fn wait_for_package(&self, key: &str) {
        let is_coming = |state: &mut State| state.open.values().any(|other| other.as_deref() == Some(key));
        self.has_changed.wait_while(&mut self.state.lock(), is_coming);
    }

    /// Waits until that exchange has ended, and says whether the next may run.
    pub fn follow(&self, earlier: Id) -> bool {
        let mut state = self.state.lock();
        self.has_changed.wait_while(&mut state, |state| state.open.contains_key(&earlier));
        !state.dead_ends.remove(&earlier)
    }
}
