//! The short names that ansible-core redirects to collections.

use crate::Kind;

/// Each line has a collection, and then its names.
fn table(kind: Kind) -> &'static str {
    match kind {
        Kind::Module => include_str!("moved_modules.txt"),
        Kind::Lookup => include_str!("moved_lookups.txt"),
        Kind::Callback => include_str!("moved_callbacks.txt"),
        Kind::Filter => include_str!("moved_filters.txt"),
        Kind::Test => "",
    }
}

pub fn home_of(kind: Kind, name: &str) -> Option<&'static str> {
    let mut lines = table(kind).lines().filter_map(|line| line.split_once(' '));
    lines.find(|(_, names)| names.split(' ').any(|moved| moved == name)).map(|(collection, _)| collection)
}
