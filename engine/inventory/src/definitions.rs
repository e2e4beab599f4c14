use std::ops::Deref;

use drover_value::Map;

/// The variables of a host or a group. It derefs to the latest definition of each.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    latest: Map,
    /// Kept for `drover explain`, and for merging under `hash_behaviour`.
    replaced: Vec<Map>,
}

impl Definitions {
    pub(crate) fn define(&mut self, variables: &Map) {
        if self.latest.is_empty() {
            return self.latest = variables.clone();
        }
        let is_news = |(name, value): &(&_, &_)| !self.latest.has_definition(name, value);
        let news = Vec::from_iter(variables.iter().filter(is_news));
        let replaced: Map =
            news.into_iter().filter_map(|(name, value)| self.latest.redefine(name, value)).collect();
        self.replaced.extend(Some(replaced).filter(|replaced| !replaced.is_empty()));
    }

    /// From the weakest up.
    pub fn layers(&self) -> impl Iterator<Item = &Map> {
        self.replaced.iter().chain([&self.latest])
    }
}

impl From<Map> for Definitions {
    fn from(latest: Map) -> Self {
        Self { latest, replaced: Vec::new() }
    }
}

impl Deref for Definitions {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.latest
    }
}
