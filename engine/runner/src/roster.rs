use std::collections::HashSet;
use std::sync::Arc;

use drover_value::{Map, Value};

/// Which of a play's hosts are still in it, as `ansible_play_hosts` and its kin tell.
///
/// The lists are made when they are asked for and kept until they change, so that a task doesn't
/// pay for the size of the fleet.
pub(crate) struct Roster {
    all: Value,
    batch: Value,
    removed: HashSet<Arc<str>>,
    remaining: Option<Value>,
    remaining_in_batch: Option<Value>,
}

impl Roster {
    pub fn new(all: impl Iterator<Item = Arc<str>>) -> Self {
        let (all, batch) = (all.collect(), Value::Null);
        Self { all, batch, removed: HashSet::new(), remaining: None, remaining_in_batch: None }
    }

    pub fn start_batch(&mut self, hosts: impl Iterator<Item = Arc<str>>) {
        (self.batch, self.remaining_in_batch) = (hosts.collect(), None);
    }

    pub fn is_present(&self, host: &str) -> bool {
        !self.removed.contains(host)
    }

    pub fn set_present(&mut self, host: &Arc<str>, present: bool) {
        let changed = if present { self.removed.remove(host) } else { self.removed.insert(host.clone()) };
        if changed {
            (self.remaining, self.remaining_in_batch) = (None, None);
        }
    }

    pub fn variables(&mut self) -> Map {
        let present = |name: &&Value| !name.as_str().is_some_and(|name| self.removed.contains(name));
        let remaining = |hosts: &Value| Value::from_iter(hosts.one_or_many().iter().filter(present).cloned());
        let batch = self.remaining_in_batch.get_or_insert_with(|| remaining(&self.batch));
        Map::new()
            .with("ansible_play_hosts_all", self.all.clone())
            .with("ansible_play_hosts", self.remaining.get_or_insert_with(|| remaining(&self.all)).clone())
            .with("ansible_play_batch", batch.clone())
            .with("play_hosts", batch.clone())
    }
}
