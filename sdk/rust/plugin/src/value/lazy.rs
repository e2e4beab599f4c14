use crate::bindings::wit::mappings;
use crate::{Map, Value};

/// A mapping that the host works out one entry at a time, such as `hostvars`. Reading only what is
/// needed keeps a call fast, and safe from a broken variable. It is good until the call returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LazyMap {
    pub(super) handle: u32,
    pub(super) type_name: String,
}

impl LazyMap {
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    pub fn keys(&self) -> Vec<Value> {
        Value::decode(&mappings::keys(self.handle)).into_list().expect("the contract says a list")
    }

    /// The entry, templated. If that fails, it is or holds a marker.
    pub fn get(&self, key: impl Into<Value>) -> Option<Value> {
        mappings::get(self.handle, &key.into().encode()).as_deref().map(Value::decode)
    }

    /// Works out every entry. They may be lazy in turn.
    pub fn to_map(&self) -> Map {
        let entry = |key: Value| self.get(&key).map(|value| (key, value));
        self.keys().into_iter().filter_map(entry).collect()
    }
}
