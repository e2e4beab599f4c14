//! The lines of an `authorized_keys` file, edited into the order that Ansible leaves.

use super::key::Key;

pub struct KeyList {
    /// Each with the position that it is sorted by.
    lines: Vec<(usize, Line)>,
    is_changed: bool,
}

enum Line {
    Key(Key),
    /// A comment, a blank line, or anything else that is no key.
    Other(String),
}

impl KeyList {
    /// Of lines that say the same, only the last is kept.
    pub fn parse(text: &str) -> Self {
        let mut lines: Vec<(usize, Line)> = Vec::new();
        for (position, text) in text.lines().enumerate() {
            let line = Key::parse(text).map_or_else(|| Line::Other(text.to_owned()), Line::Key);
            lines.retain(|(_, earlier)| !line.repeats(earlier));
            lines.push((position, line));
        }
        Self { lines, is_changed: false }
    }

    /// A key whose options or comment change moves to the end.
    pub fn add(&mut self, keys: &[Key], is_exclusive: bool) {
        for (position, key) in (self.lines.len()..).zip(keys) {
            let current = self.lines.iter().rev().find_map(|(_, line)| line.holding(key));
            if !current.is_some_and(|current| current.reads_as(key)) {
                self.remove(key);
                self.lines.push((position, Line::Key(key.clone())));
                self.is_changed = true;
            }
        }
        if is_exclusive {
            self.retain(|line| matches!(line, Line::Key(own) if keys.iter().any(|key| key.reads_as(own))));
        }
        self.lines.sort_by_key(|(position, _)| *position);
    }

    pub fn remove(&mut self, key: &Key) {
        self.retain(|line| line.holding(key).is_none());
    }

    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    pub fn text(&self) -> String {
        let lines = self.lines.iter().map(|(_, line)| match line {
            Line::Key(key) => format!("{key}\n"),
            Line::Other(text) => format!("{text}\n"),
        });
        lines.collect()
    }

    fn retain(&mut self, keep: impl Fn(&Line) -> bool) {
        let count = self.lines.len();
        self.lines.retain(|(_, line)| keep(line));
        self.is_changed |= self.lines.len() != count;
    }
}

impl Line {
    fn holding(&self, key: &Key) -> Option<&Key> {
        match self {
            Self::Key(own) if own.material == key.material => Some(own),
            _ => None,
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(one), Self::Key(other)) => one.grants_as(other),
            (Self::Other(one), Self::Other(other)) => one == other,
            _ => false,
        }
    }
}
