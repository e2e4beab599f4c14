use std::any::Any;
use std::fmt;
use std::sync::{Arc, LazyLock};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use indexmap::map::MutableKeys;

use crate::Value;

/// A mapping that keeps its order. Clones share their entries until one of them is changed.
#[derive(Clone, Default)]
pub struct Map(Option<Arc<Entries>>);

type Entries = IndexMap<Value, Value, RandomState>;

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entries(), other.entries()) || self.entries() == other.entries()
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Map").field(self.entries()).finish()
    }
}

impl Map {
    /// Most maps stay empty, and those cost nothing to make or to clone.
    #[inline]
    fn entries(&self) -> &Entries {
        static NONE: LazyLock<Entries> = LazyLock::new(Entries::default);
        self.0.as_deref().unwrap_or_else(|| &NONE)
    }

    fn entries_mut(&mut self) -> &mut Entries {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.as_ref()?.get(name)
    }

    /// Like [`get`](Self::get), for a key of any type.
    pub fn get_by(&self, key: &Value) -> Option<&Value> {
        self.entries().get(key)
    }

    /// The entry with its key, which knows where it is written.
    pub fn definition(&self, name: &str) -> Option<(&Value, &Value)> {
        self.entries().get_key_value(name)
    }

    /// Whether it has this entry, from the same place.
    pub fn has_definition(&self, key: &Value, value: &Value) -> bool {
        self.entries()
            .get_key_value(key)
            .is_some_and(|(own, held)| held == value && own.origin() == key.origin())
    }

    /// Like [`insert`](Self::insert), but replaces the key too, and gives the old entry.
    pub fn redefine(&mut self, key: &Value, value: &Value) -> Option<(Value, Value)> {
        let entries = self.entries_mut();
        let Some((_, old_key, old_value)) = entries.get_full_mut2(key) else {
            entries.insert(key.clone(), value.clone());
            return None;
        };
        Some((std::mem::replace(old_key, key.clone()), std::mem::replace(old_value, value.clone())))
    }

    pub fn contains(&self, name: &str) -> bool {
        self.entries().contains_key(name)
    }

    /// Whether the entry is there and true, as `changed` or `failed` in a result.
    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(Value::is_truthy)
    }

    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Option<Value> {
        self.entries_mut().insert(key.into(), value.into())
    }

    pub fn with(mut self, key: impl Into<Value>, value: impl Into<Value>) -> Self {
        self.insert(key, value);
        self
    }

    pub fn remove(&mut self, name: &str) -> Option<Value> {
        let index = self.entries().get_index_of(name)?;
        let (_, value) = self.entries_mut().shift_remove_index(index)?;
        Some(value)
    }

    /// Adds the entries of `other`, which replace those of the same key.
    pub fn update(&mut self, other: &Map) {
        if self.is_empty() {
            *self = other.clone();
        } else if !other.is_empty() {
            let entries = other.iter().map(|(key, value)| (key.clone(), value.clone()));
            self.entries_mut().extend(entries);
        }
    }

    pub fn len(&self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries().is_empty()
    }

    pub fn iter(&self) -> indexmap::map::Iter<'_, Value, Value> {
        self.entries().iter()
    }

    pub fn keys(&self) -> indexmap::map::Keys<'_, Value, Value> {
        self.entries().keys()
    }

    pub fn values(&self) -> indexmap::map::Values<'_, Value, Value> {
        self.entries().values()
    }
}

impl<K: Into<Value>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into()));
        Self(Some(Arc::new(entries.collect())))
    }
}

impl Extend<(Value, Value)> for Map {
    fn extend<I: IntoIterator<Item = (Value, Value)>>(&mut self, entries: I) {
        self.entries_mut().extend(entries);
    }
}

impl<'a> IntoIterator for &'a Map {
    type Item = (&'a Value, &'a Value);
    type IntoIter = indexmap::map::Iter<'a, Value, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// A mapping whose entries are worked out one at a time, when they are read.
pub trait LazyMap: Any + Send + Sync {
    /// The name that messages and `type_debug` give it.
    fn type_name(&self) -> &'static str;

    fn keys(&self) -> Vec<Value>;

    /// The entry, already templated in its owner's context: the reader must not template it again.
    /// What can't be worked out is a [`Value::Fault`], in the entry's place or inside it.
    fn get(&self, key: &Value) -> Option<Value>;

    /// Whether the entry exists, without working it out.
    fn contains(&self, key: &Value) -> bool;
}

impl dyn LazyMap {
    /// Works out every entry.
    pub fn to_map(&self) -> Map {
        let entry = |key: Value| self.get(&key).map(|value| (key, value));
        self.keys().into_iter().filter_map(entry).collect()
    }
}
