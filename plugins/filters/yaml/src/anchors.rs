//! Anchors for the lists and mappings that a value holds more than once.

use std::collections::HashMap;

use drover_sdk::Value;

#[derive(Default)]
pub struct Anchors {
    /// Which of the repeated values each path leads to.
    repeats: HashMap<Vec<Value>, usize>,
    seen: HashMap<usize, Option<String>>,
    named: usize,
}

impl Anchors {
    pub fn new(repeats: Vec<Vec<Vec<Value>>>) -> Self {
        let paths = repeats
            .into_iter()
            .enumerate()
            .flat_map(|(id, paths)| paths.into_iter().map(move |path| (path, id)));
        Self { repeats: paths.collect(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.repeats.is_empty()
    }

    pub fn id(&self, path: &[Value]) -> Option<usize> {
        self.repeats.get(path).copied()
    }

    /// Says whether it is met for the first time. As in PyYAML, the second meeting gives it its name.
    pub fn meet(&mut self, id: usize) -> bool {
        let Some(name) = self.seen.get_mut(&id) else { return self.seen.insert(id, None).is_none() };
        if name.is_none() {
            self.named += 1;
            *name = Some(format!("id{:03}", self.named));
        }
        false
    }

    pub fn name(&self, id: usize) -> Option<String> {
        self.seen.get(&id)?.clone()
    }
}
