//! A mapping's keys: merged, compared and checked for repeats.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::mem::take;
use std::sync::Arc;

use crate::{Data, Error, Node, Position};

#[derive(Default)]
pub struct Mapping {
    merged: Vec<(Node, Node)>,
    own: Vec<(Node, Node)>,
    next: Next,
}

#[derive(Default)]
enum Next {
    #[default]
    Key,
    ValueOf(Node),
    Merge,
}

impl Mapping {
    pub fn expects_key(&self) -> bool {
        matches!(self.next, Next::Key)
    }

    /// Takes `<<` as the key. As with any key, a second one replaces the first.
    pub fn start_merge(&mut self, position: Position, duplicates: &mut Vec<Node>) {
        if !take(&mut self.merged).is_empty() {
            duplicates.push(Node { data: Data::Str("<<".into()), position, is_unsafe: false });
        }
        self.next = Next::Merge;
    }

    /// Takes the next key or value.
    pub fn push(&mut self, node: Node) -> Result<(), Error> {
        match (take(&mut self.next), &node.data) {
            (Next::Key, Data::List(_) | Data::Map(_) | Data::Vault(_)) => {
                return Err(Error::new("a key must be a plain value, such as a string", node.position)
                    .hint("quote text that starts with `{` or `[`"));
            }
            (Next::Key, _) => self.next = Next::ValueOf(node),
            (Next::ValueOf(key), _) => self.own.push((key, node)),
            // Of several mappings the first wins, so it goes in last.
            (Next::Merge, Data::List(sources)) => {
                sources.iter().rev().try_for_each(|source| self.merge(source, node.is_unsafe))?;
            }
            (Next::Merge, _) => self.merge(&node, false)?,
        }
        Ok(())
    }

    fn merge(&mut self, source: &Node, is_unsafe: bool) -> Result<(), Error> {
        let Data::Map(entries) = &source.data else {
            return Err(Error::new("`<<` merges a mapping, or a list of mappings", source.position));
        };
        let is_unsafe = is_unsafe || source.is_unsafe;
        let copy = |node: &Node| Node { is_unsafe: is_unsafe || node.is_unsafe, ..node.clone() };
        self.merged.extend(entries.iter().map(|(key, value)| (copy(key), copy(value))));
        Ok(())
    }

    /// As in a Python dict, a repeated key keeps its first place and gets its last value.
    pub fn finish(self, duplicates: &mut Vec<Node>) -> Vec<(Node, Node)> {
        let count = self.merged.len() + self.own.len();
        let mut entries: Vec<(Node, Node)> = Vec::with_capacity(count);
        let mut places = HashMap::with_capacity(count);
        let merged = self.merged.into_iter().map(|entry| (entry, false));
        for ((key, value), is_own) in merged.chain(self.own.into_iter().map(|entry| (entry, true))) {
            match places.entry(Identity::of(&key.data)) {
                Entry::Vacant(place) => {
                    place.insert((entries.len(), is_own));
                    entries.push((key, value));
                }
                Entry::Occupied(mut place) => {
                    let (index, was_own) = *place.get();
                    place.insert((index, is_own));
                    entries[index].1 = value;
                    if was_own {
                        duplicates.push(key);
                    }
                }
            }
        }
        entries
    }
}

/// What Python compares when it compares keys.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Null,
    Integer(i128),
    Float(u64),
    Str(Arc<str>),
    Bytes(Arc<[u8]>),
    Spelled(Arc<str>),
}

impl Identity {
    fn of(key: &Data) -> Self {
        match key {
            Data::Bool(flag) => Self::Integer(i128::from(*flag)),
            Data::Int(number) => Self::Integer(*number),
            Data::Float(number) if *number == (*number as i128) as f64 => Self::Integer(*number as i128),
            Data::Float(number) => Self::Float(number.to_bits()),
            Data::Str(text) => Self::Str(text.clone()),
            Data::Bytes(bytes) => Self::Bytes(bytes.clone()),
            Data::HugeInt(text) | Data::Timestamp(text) => Self::Spelled(text.clone()),
            // `push` lets only null get here.
            Data::Null | Data::Vault(_) | Data::List(_) | Data::Map(_) => Self::Null,
        }
    }
}
