use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use drover_value::Value;

use super::{Object, Slot, Stored};
use crate::Scope;

/// A list whose clones are all the same list. It shares a stored value until it is changed.
#[derive(Clone)]
pub struct List(Rc<RefCell<Items>>);

enum Items {
    Shared { items: drover_value::List, scope: Option<Scope>, read: BTreeMap<usize, Slot> },
    Own(Vec<Slot>),
}

impl List {
    pub fn new(slots: Vec<Slot>) -> Self {
        Self(Rc::new(RefCell::new(Items::Own(slots))))
    }

    pub fn stored(items: drover_value::List, scope: Option<Scope>) -> Self {
        Self(Rc::new(RefCell::new(Items::Shared { items, scope, read: BTreeMap::new() })))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Its address, if it is a variable's or a plugin's. Ansible copies a literal wherever it is put.
    pub fn identity(&self) -> Option<usize> {
        matches!(*self.0.borrow(), Items::Shared { .. }).then(|| Rc::as_ptr(&self.0).addr())
    }

    pub fn untouched(&self) -> Option<Stored> {
        match &*self.0.borrow() {
            Items::Shared { items, scope, read } if read.is_empty() => {
                Some(Stored { value: Value::List(items.clone()), scope: scope.clone() })
            }
            _ => None,
        }
    }

    pub fn len(&self) -> usize {
        match &*self.0.borrow() {
            Items::Shared { items, .. } => items.len(),
            Items::Own(slots) => slots.len(),
        }
    }

    pub fn slot(&self, index: usize) -> Option<Slot> {
        match &mut *self.0.borrow_mut() {
            Items::Own(slots) => slots.get(index).cloned(),
            Items::Shared { items, scope, read } => read.get(&index).cloned().or_else(|| {
                let slot = Slot::new(items.get(index)?, scope.as_ref());
                read.extend(slot.has_identity().then(|| (index, slot.clone())));
                Some(slot)
            }),
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        (0..self.len()).filter_map(|index| self.slot(index)).collect()
    }

    pub fn get(&self, index: usize) -> Option<Object> {
        Some(self.slot(index)?.force(|slot| match &mut *self.0.borrow_mut() {
            Items::Own(slots) => slots[index] = slot,
            Items::Shared { read, .. } => drop(read.insert(index, slot)),
        }))
    }

    pub fn iter(&self) -> impl Iterator<Item = Object> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Vec<Slot>) -> T) -> T {
        if let Items::Own(slots) = &mut *self.0.borrow_mut() {
            return change(slots);
        }
        let mut slots = self.slots();
        let result = change(&mut slots);
        self.0.replace(Items::Own(slots));
        result
    }
}
