use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use drover_value::{Map, Value};
use indexmap::IndexMap;

use super::{Object, Slot, Stored};
use crate::Scope;

type Slots = IndexMap<Value, Slot>;

/// A dict whose clones are all the same dict. It shares a stored value until it is changed.
#[derive(Clone)]
pub struct Dict(Rc<RefCell<Entries>>);

enum Entries {
    Shared { map: Map, scope: Option<Scope>, read: HashMap<Value, Slot> },
    Own(Slots),
}

impl Dict {
    pub fn new(slots: Slots) -> Self {
        Self(Rc::new(RefCell::new(Entries::Own(slots))))
    }

    pub fn stored(map: Map, scope: Option<Scope>) -> Self {
        Self(Rc::new(RefCell::new(Entries::Shared { map, scope, read: HashMap::new() })))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Its address, if it is a variable's or a plugin's. Ansible copies a literal wherever it is put.
    pub fn identity(&self) -> Option<usize> {
        matches!(*self.0.borrow(), Entries::Shared { .. }).then(|| Rc::as_ptr(&self.0).addr())
    }

    pub fn untouched(&self) -> Option<Stored> {
        match &*self.0.borrow() {
            Entries::Shared { map, scope, read } if read.is_empty() => {
                Some(Stored { value: Value::Map(map.clone()), scope: scope.clone() })
            }
            _ => None,
        }
    }

    pub fn len(&self) -> usize {
        match &*self.0.borrow() {
            Entries::Shared { map, .. } => map.len(),
            Entries::Own(slots) => slots.len(),
        }
    }

    pub fn keys(&self) -> Vec<Value> {
        match &*self.0.borrow() {
            Entries::Shared { map, .. } => map.keys().cloned().collect(),
            Entries::Own(slots) => slots.keys().cloned().collect(),
        }
    }

    pub fn contains(&self, key: &Value) -> bool {
        match &*self.0.borrow() {
            Entries::Shared { map, .. } => map.get_by(key).is_some(),
            Entries::Own(slots) => slots.contains_key(key),
        }
    }

    fn slot(&self, key: &Value) -> Option<Slot> {
        match &mut *self.0.borrow_mut() {
            Entries::Own(slots) => slots.get(key).cloned(),
            Entries::Shared { map, scope, read } => read.get(key).cloned().or_else(|| {
                let slot = Slot::new(map.get_by(key)?, scope.as_ref());
                read.extend(slot.has_identity().then(|| (key.clone(), slot.clone())));
                Some(slot)
            }),
        }
    }

    pub fn slots(&self) -> Slots {
        self.keys().into_iter().filter_map(|key| self.slot(&key).map(|slot| (key, slot))).collect()
    }

    pub fn get(&self, key: &Value) -> Option<Object> {
        Some(self.slot(key)?.force(|slot| match &mut *self.0.borrow_mut() {
            Entries::Own(slots) => drop(slots.insert(key.clone(), slot)),
            Entries::Shared { read, .. } => drop(read.insert(key.clone(), slot)),
        }))
    }

    pub fn insert(&self, key: Value, value: Object) {
        self.edit(|slots| slots.insert(key, Slot::Ready(value)));
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Slots) -> T) -> T {
        if let Entries::Own(slots) = &mut *self.0.borrow_mut() {
            return change(slots);
        }
        let mut slots = self.slots();
        let result = change(&mut slots);
        self.0.replace(Entries::Own(slots));
        result
    }
}

impl Default for Dict {
    fn default() -> Self {
        Self::new(Slots::new())
    }
}

impl FromIterator<(Value, Object)> for Dict {
    fn from_iter<I: IntoIterator<Item = (Value, Object)>>(entries: I) -> Self {
        Self::new(entries.into_iter().map(|(key, value)| (key, Slot::Ready(value))).collect())
    }
}
