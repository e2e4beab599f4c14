use std::fmt::{self, Debug, Formatter};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use indexmap::{Equivalent, IndexMap};

use crate::Value;

type Hashing = BuildHasherDefault<DefaultHasher>;

/// A dictionary that keeps its order. [`map!`](crate::map!) writes one out.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Map(Box<IndexMap<Value, Value, Hashing>>);

/// A string key that needs no allocation to be looked up.
#[derive(Hash)]
struct Name<'a>(&'a str);

impl Equivalent<Value> for Name<'_> {
    fn equivalent(&self, key: &Value) -> bool {
        key.as_str() == Some(self.0)
    }
}

impl Map {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with_capacity(capacity: usize) -> Self {
        Self(Box::new(IndexMap::with_capacity_and_hasher(capacity, Hashing::default())))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(&Name(name))
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Value> {
        self.0.get_mut(&Name(name))
    }

    /// Like [`get`](Self::get), for a key of any type.
    pub fn get_by(&self, key: &Value) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn get_mut_by(&mut self, key: &Value) -> Option<&mut Value> {
        self.0.get_mut(key)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether the entry is there and true, as `changed` or `failed` in a result.
    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(Value::is_truthy)
    }

    /// An entry that is replaced keeps its place.
    pub fn insert(&mut self, key: impl Into<Value>, value: impl Into<Value>) -> Option<Value> {
        self.0.insert(key.into(), value.into())
    }

    #[must_use]
    pub fn with(mut self, key: impl Into<Value>, value: impl Into<Value>) -> Self {
        self.insert(key, value);
        self
    }

    /// Keeps the order of the rest, so it takes linear time.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.0.shift_remove(&Name(name))
    }

    pub fn retain(&mut self, keep: impl FnMut(&Value, &mut Value) -> bool) {
        self.0.retain(keep);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> indexmap::map::Iter<'_, Value, Value> {
        self.0.iter()
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Value> {
        self.0.keys()
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> {
        self.0.values()
    }

    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Value> {
        self.0.values_mut()
    }
}

impl Debug for Map {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        super::print::enclosed(out, ["{", "}"], self.iter(), |out, (key, value)| {
            write!(out, "{key:?}: {value:?}")
        })
    }
}

/// Order counts for nothing in equality, so the entries' hashes are summed.
impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hashes = self.iter().map(|entry| Hashing::default().hash_one(entry));
        hashes.fold(0, u64::wrapping_add).hash(state);
    }
}

impl<K: Into<Value>, V: Into<Value>> Extend<(K, V)> for Map {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Into<Value>, V: Into<Value>> FromIterator<(K, V)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl IntoIterator for Map {
    type Item = (Value, Value);
    type IntoIter = indexmap::map::IntoIter<Value, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Map {
    type Item = (&'a Value, &'a Value);
    type IntoIter = indexmap::map::Iter<'a, Value, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Makes a [`Map`]: `map! { "path" => path, "size" => 3 }`.
#[macro_export]
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => { $crate::Map::new()$(.with($key, $value))* };
}
