//! A module's `diff` as unified diffs.

use drover_sdk::{Map, Value};
use similar::TextDiff;

use crate::details::spell;

/// One text for each file that has something to show.
pub fn unified(diff: &Value) -> impl Iterator<Item = String> {
    let files = diff.as_list().unwrap_or(std::slice::from_ref(diff));
    files.iter().filter_map(Value::as_map).map(describe).filter(|text| !text.is_empty())
}

fn describe(file: &Map) -> String {
    let mut text = String::new();
    for (key, side) in [("dst", "destination"), ("src", "source")] {
        if file.contains(&format!("{key}_binary")) {
            text += &format!("No diff: the {side} is binary.\n");
        }
        if let Some(limit) = file.get(&format!("{key}_larger")) {
            text += &format!("No diff: the {side} is larger than {limit} bytes.\n");
        }
    }
    if let (Some(before), Some(after)) = (file.get("before"), file.get("after")) {
        let sides = [before, after].map(contents);
        // The library would also end a line at a lone carriage return.
        let [old, new]: [Vec<&str>; 2] = sides.each_ref().map(|side| side.split_inclusive('\n').collect());
        let changes = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
        text += &changes.unified_diff().header(&header(file, "before"), &header(file, "after")).to_string();
    }
    text.extend(file.get("prepared").filter(|prepared| prepared.is_truthy()).map(Value::to_string));
    text
}

fn contents(side: &Value) -> String {
    match side {
        Value::Null => String::new(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        Value::List(_) | Value::Map(_) => spell(side) + "\n",
        _ => side.to_string(),
    }
}

/// It stays on one line, so that a file's name can't pass for a change.
fn header(file: &Map, side: &str) -> String {
    let name = file.get(&format!("{side}_header"));
    name.map_or_else(|| side.into(), |name| format!("{side}: {name}").replace('\n', "\\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(file: Map) -> Vec<String> {
        unified(&file.into()).collect()
    }

    #[test]
    fn a_change_has_headers_and_a_hunk() {
        let file = Map::new().with("before", "a\nb\n").with("after", "a\nc").with("after_header", "x\n+y");
        let expected =
            "--- before\n+++ after: x\\n+y\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline at end of file\n";
        assert_eq!(texts(file), [expected]);
    }

    #[test]
    fn equal_sides_show_nothing() {
        assert!(texts(Map::new().with("before", "a\n").with("after", "a\n")).is_empty());
    }

    #[test]
    fn a_binary_file_is_explained() {
        assert_eq!(texts(Map::new().with("src_binary", 1)), ["No diff: the source is binary.\n"]);
    }
}
