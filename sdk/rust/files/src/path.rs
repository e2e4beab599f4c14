//! Paths as text, handled as Python's `os.path` handles them, since results quote them.

use drover_sdk::{env, system};

/// An absolute `name` replaces the directory.
pub fn join(directory: &str, name: &str) -> String {
    if name.starts_with('/') || directory.is_empty() {
        name.to_owned()
    } else if directory.ends_with('/') {
        format!("{directory}{name}")
    } else {
        format!("{directory}/{name}")
    }
}

/// What follows the last slash, which may be nothing.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// What comes before the last slash, which may be nothing.
pub fn parent(path: &str) -> &str {
    let head = &path[..path.len() - file_name(path).len()];
    match head.trim_end_matches('/') {
        "" => head,
        trimmed => trimmed,
    }
}

/// Removes `.`, `..` and repeated slashes, without looking at any file.
pub fn normalise(path: &str) -> String {
    let root = if path.starts_with('/') { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    if root.is_empty() && parts.is_empty() { ".".to_owned() } else { root.to_owned() + &parts.join("/") }
}

/// Expands `$NAME`, `${NAME}` and a leading `~` on the target. What is unknown stays as it is.
pub fn expand(text: &str) -> String {
    expand_home(&expand_variables(text, env::get), home_of)
}

/// `home_of` gets the user's name, which is empty for a lone `~`.
pub fn expand_home(text: &str, home_of: impl FnOnce(&str) -> Option<String>) -> String {
    let Some(rest) = text.strip_prefix('~') else { return text.to_owned() };
    let (user, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    match home_of(user).map(|home| home.trim_end_matches('/').to_owned() + rest) {
        Some(expanded) if expanded.is_empty() => "/".to_owned(),
        Some(expanded) => expanded,
        None => text.to_owned(),
    }
}

fn home_of(user: &str) -> Option<String> {
    if user.is_empty() {
        env::get("HOME").or_else(|| Some(system::user_by_id(system::identity().uid).ok()??.home))
    } else {
        Some(system::user_by_name(user).ok()??.home)
    }
}

pub fn expand_variables(text: &str, lookup: impl Fn(&str) -> Option<String>) -> String {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('$') {
        expanded += before;
        let (name, length) = match after.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
            Some((name, _)) => (name, name.len() + 2),
            None => {
                let end = after.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(after.len());
                (&after[..end], end)
            }
        };
        let value = Some(name).filter(|name| !name.is_empty()).and_then(&lookup);
        expanded += &value.unwrap_or_else(|| format!("${}", &after[..length]));
        rest = &after[length..];
    }
    expanded + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_split_at_the_last_slash() {
        for (path, directory, name) in
            [("a", "", "a"), ("/a", "/", "a"), ("a//b", "a", "b"), ("a/b/", "a/b", "")]
        {
            assert_eq!((parent(path), file_name(path)), (directory, name));
        }
    }

    #[test]
    fn dots_are_resolved() {
        for (path, normal) in [("/a/../../b/", "/b"), ("a/../..", ".."), ("a//./b", "a/b"), ("a/..", ".")] {
            assert_eq!(normalise(path), normal);
        }
    }

    #[test]
    fn unknown_variables_stay() {
        let expanded =
            expand_variables("$A/${A}b $Ab ${B} $ ${A", |name| (name == "A").then(|| "$A!".into()));
        assert_eq!(expanded, "$A!/$A!b $Ab ${B} $ ${A");
    }
}
