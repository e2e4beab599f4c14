//! Each line of `cases.jsonl` has a text and what it reads as. `DROVER_BLESS=1` rewrites the latter.

use drover_yaml::{Data, MAX_DEPTH, Node, is_ambiguous, parse, parse_all};

fn show(node: &Node, in_unsafe: bool) -> String {
    let is_unsafe = in_unsafe || node.is_unsafe;
    let child = |node| show(node, is_unsafe);
    match &node.data {
        Data::Null => "null".to_owned(),
        Data::Bool(flag) => flag.to_string(),
        Data::Int(number) => number.to_string(),
        Data::HugeInt(text) => format!("huge({text})"),
        Data::Float(number) => format!("{number:?}"),
        Data::Str(text) if is_unsafe => format!("unsafe'{text}'"),
        Data::Str(text) => format!("'{text}'"),
        Data::Bytes(bytes) => format!("bytes({})", bytes.escape_ascii()),
        Data::Timestamp(text) => format!("time({text})"),
        Data::Vault(text) => format!("vault({text})"),
        Data::List(items) => format!("[{}]", items.iter().map(child).collect::<Vec<_>>().join(", ")),
        Data::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{}: {}", child(key), child(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

fn read(text: &str) -> String {
    match parse(text) {
        Ok(document) => {
            let repeats = document.duplicate_keys.iter();
            let repeats =
                repeats.map(|key| format!("; line {} repeats {}", key.position.line, show(key, false)));
            show(&document.root, false) + &repeats.collect::<String>()
        }
        Err(error) => {
            format!("error: {error}{}", error.hint.map(|hint| format!("; {hint}")).unwrap_or_default())
        }
    }
}

#[test]
fn recorded_cases() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases.jsonl");
    let bless = std::env::var_os("DROVER_BLESS").is_some();
    let mut blessed = String::new();
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let mut case: serde_json::Value = serde_json::from_str(line).unwrap();
        let actual = read(case["yaml"].as_str().unwrap());
        if !bless {
            assert_eq!(case["read"], actual, "{}", case["name"]);
        }
        case["read"] = actual.into();
        blessed += &format!("{case}\n");
    }
    if bless {
        std::fs::write(path, blessed).unwrap();
    }
}

#[test]
fn several_documents_have_anchors_of_their_own() {
    let documents = parse_all("&a 1\n---\n---\n[&a 2, *a]\n").unwrap();
    let roots: Vec<_> = documents.iter().map(|document| show(&document.root, false)).collect();
    assert_eq!(roots, ["1", "null", "[2, 2]"]);
    assert!(parse_all("# nothing\n").unwrap().is_empty());
}

#[test]
fn nesting_is_limited_however_it_is_written() {
    let brackets = |depth, inner: &str| format!("{}{inner}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(parse(&brackets(MAX_DEPTH, "")).is_ok());
    let mixed = "- ".repeat(100) + &brackets(101, "");
    let aliased = format!("- &a {}\n- {}", brackets(100, ""), brackets(100, "*a"));
    for text in [brackets(100_000, ""), "- ".repeat(100_000), mixed, aliased] {
        assert_eq!(parse(&text).unwrap_err().message, "lists and mappings nest more than 200 deep");
    }
}

#[test]
fn aliases_cannot_multiply_without_bound() {
    let level = |n: usize| format!("- &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(10));
    let text = |levels| format!("- &a0 x\n{}", (1..=levels).map(level).collect::<String>());
    assert!(parse(&text(5)).is_ok());
    assert_eq!(parse(&text(30)).unwrap_err().message, "aliases expand to more than a million values");
}

#[test]
fn strings_that_need_quotes_to_stay_strings() {
    for text in ["", "~", "No", "0644", "1:30", "1.", ".inf", "2023-02-30", "<<", "="] {
        assert!(is_ambiguous(text), "{text}");
    }
    for text in ["y", "0649", "1e3", "1.2.3", "80:80", "2024-2-9", "-", "é"] {
        assert!(!is_ambiguous(text), "{text}");
    }
}
