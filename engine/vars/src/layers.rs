use std::sync::Arc;

use drover_value::{Map, Value};

/// A stack of variable definitions, in which a later layer hides an earlier one.
#[derive(Clone, Debug, Default)]
pub struct Layers(Arc<[Map]>);

impl Layers {
    /// This stack with one more layer on top.
    pub fn with(&self, layer: &Map) -> Self {
        if layer.is_empty() { self.clone() } else { self.iter().chain([layer]).cloned().collect() }
    }

    /// This stack with another on top.
    pub fn under(&self, upper: &Layers) -> Self {
        match (self.0.is_empty(), upper.0.is_empty()) {
            (true, _) => upper.clone(),
            (_, true) => self.clone(),
            _ => self.iter().chain(upper.iter()).cloned().collect(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().rev().find_map(|layer| layer.get(name))
    }

    /// From the bottom up.
    pub fn iter(&self) -> std::slice::Iter<'_, Map> {
        self.0.iter()
    }
}

impl FromIterator<Map> for Layers {
    fn from_iter<I: IntoIterator<Item = Map>>(layers: I) -> Self {
        Self(layers.into_iter().filter(|layer| !layer.is_empty()).collect())
    }
}
