use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::error::Result;

/// Something that can die, such as a connection.
pub trait Mortal {
    fn is_alive(&self) -> bool;
}

type Slot<T> = Arc<OnceCell<Result<Arc<T>>>>;

/// Things that are opened on first use. Callers that come meanwhile share the attempt, and its
/// failure; one that comes after a failure or a death starts a new attempt.
pub struct Slots<K, T>(Mutex<HashMap<K, Slot<T>>>);

impl<K: Clone + Eq + Hash, T: Mortal> Slots<K, T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub async fn get(&self, key: &K, open: impl Future<Output = Result<T>>) -> Result<Arc<T>> {
        let slot = self.slot(key);
        slot.get_or_init(|| async { open.await.map(Arc::new) }).await.clone()
    }

    fn slot(&self, key: &K) -> Slot<T> {
        let mut slots = self.0.lock();
        if let Some(slot) = slots.get(key).filter(|slot| !is_spent(slot)) {
            return Arc::clone(slot);
        }
        let slot = Slot::default();
        slots.insert(key.clone(), Arc::clone(&slot));
        slot
    }

    /// Those who are using it keep it until they are done.
    pub fn forget(&self, key: &K) {
        self.0.lock().remove(key);
    }

    /// Forgets what nobody is using, until no more than `limit` are left.
    pub fn shrink_to(&self, limit: usize) {
        let mut slots = self.0.lock();
        if slots.len() > limit {
            slots.retain(|_, slot| !is_spent(slot));
            let excess = slots.len().saturating_sub(limit);
            slots.extract_if(|_, slot| is_idle(slot)).take(excess).for_each(drop);
        }
    }

    /// Takes out those among some keys that nobody is using.
    pub fn take_idle(&self, is_meant: impl Fn(&K) -> bool) -> Vec<Arc<T>> {
        let mut slots = self.0.lock();
        let taken = slots.extract_if(|key, slot| is_meant(key) && is_idle(slot));
        taken.filter_map(|(_, slot)| slot.get()?.clone().ok()).collect()
    }

    pub fn drain(&self) -> Vec<Arc<T>> {
        self.0.lock().drain().filter_map(|(_, slot)| slot.get()?.clone().ok()).collect()
    }
}

fn is_spent<T: Mortal>(slot: &Slot<T>) -> bool {
    slot.get().is_some_and(|outcome| !outcome.as_ref().is_ok_and(|thing| thing.is_alive()))
}

fn is_idle<T>(slot: &Slot<T>) -> bool {
    Arc::strong_count(slot) == 1 && matches!(slot.get(), Some(Ok(thing)) if Arc::strong_count(thing) == 1)
}
