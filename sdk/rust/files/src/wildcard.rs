//! Shell patterns: `*`, `?`, `[abc]` and `[!abc]`.

use drover_sdk::fs::{self, Links};
use glob::Pattern;

use crate::path;

/// Whether the whole name matches. A malformed pattern stands for itself.
pub fn matches(pattern: &str, name: &str) -> bool {
    // To the `glob` crate two stars mean any depth; to Ansible they mean one star.
    let mut characters: Vec<char> = pattern.chars().collect();
    characters.dedup_by(|next, previous| *next == '*' && *previous == '*');
    Pattern::new(&String::from_iter(characters)).map_or(pattern == name, |pattern| pattern.matches(name))
}

/// The paths that match, sorted. A relative pattern starts from `directory`, which is no pattern.
/// Wildcards don't match a leading dot, and what can't be read doesn't match.
pub fn find(directory: &str, pattern: &str) -> Vec<String> {
    let mut found = vec![if pattern.starts_with('/') { "/" } else { directory }.to_owned()];
    for part in pattern.split('/') {
        found = found.iter().flat_map(|directory| entries_matching(directory, part)).collect();
    }
    found.retain(|path| fs::stat(path, Links::NoFollow).is_ok());
    found.sort();
    found
}

fn entries_matching(directory: &str, part: &str) -> Vec<String> {
    if !part.contains(['*', '?', '[']) {
        return vec![path::join(directory, part)];
    }
    let entries = fs::list_directory(if directory.is_empty() { "." } else { directory }).unwrap_or_default();
    entries
        .into_iter()
        .filter(|entry| (part.starts_with('.') || !entry.name.starts_with('.')) && matches(part, &entry.name))
        .map(|entry| path::join(directory, &entry.name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_whole_names() {
        assert!(matches("a**c", "abbc") && matches("eth[!1]", "eth0") && matches("a[", "a["));
        assert!(!matches("a?", "abc"));
    }
}
