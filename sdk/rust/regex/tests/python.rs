//! Each line of `python.jsonl` is a pattern, a text, and what Python 3.13's `re` made of them.

use drover_regex::{Flags, Match, Regex, Result, escape};
use serde_json::{Value, json};

fn describe(found: Option<Match<'_>>) -> Value {
    json!(found.map(|found| (found.as_str(), found.groups().collect::<Vec<_>>())))
}

fn observe(pattern: &str, replacement: &str, text: &str) -> Result<Value> {
    let regex = Regex::new(pattern, Flags::NONE)?;
    assert_eq!(regex.is_found(text)?, regex.search(text)?.is_some());
    Ok(json!({
        "search": describe(regex.search(text)?),
        "match": describe(regex.match_start(text)?),
        "fullmatch": describe(regex.full_match(text)?),
        "sub": regex.substitute(replacement, text, 0)?.0,
        "split": regex.split(text, 0)?,
    }))
}

#[test]
fn agrees_with_python() {
    let disagrees = |line: &&str| {
        let (pattern, replacement, text, expected): (String, String, String, Value) =
            serde_json::from_str(line).unwrap();
        observe(&pattern, &replacement, &text).unwrap_or_else(|error| json!(error.to_string())) != expected
    };
    let wrong: Vec<_> = include_str!("python.jsonl").lines().filter(disagrees).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_cache_tells_flags_apart() {
    assert!(!Regex::new("a", Flags::NONE).unwrap().is_found("A").unwrap());
    assert!(Regex::new("a", Flags::IGNORE_CASE).unwrap().is_found("A").unwrap());
}

#[test]
fn escapes_what_python_does() {
    assert_eq!(escape("a.b-c d/é_!"), r"a\.b\-c\ d/é_!");
}
