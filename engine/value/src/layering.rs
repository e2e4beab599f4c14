use crate::{Map, Value};

/// What a variable's definition does to a weaker one: `hash_behaviour`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layering {
    #[default]
    Replace,
    /// Mappings are merged at every depth, and anything else is replaced.
    Merge,
}

impl Layering {
    pub fn lay(self, lower: &mut Map, upper: &Map) {
        if self == Self::Replace {
            return lower.update(upper);
        }
        for (key, value) in upper {
            let value = lower.get_by(key).map_or_else(|| value.clone(), |below| self.combine(below, value));
            lower.insert(key.clone(), value);
        }
    }

    pub fn combine(self, lower: &Value, upper: &Value) -> Value {
        match (self, lower, upper) {
            (Self::Merge, Value::Map(lower), Value::Map(upper)) => self.flatten([lower, upper]).into(),
            _ => upper.clone(),
        }
    }

    /// Takes them from the weakest up.
    pub fn flatten<'a>(self, layers: impl IntoIterator<Item = &'a Map>) -> Map {
        let mut all = Map::new();
        layers.into_iter().for_each(|layer| self.lay(&mut all, layer));
        all
    }
}
