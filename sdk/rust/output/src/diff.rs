//! What `--diff` shows.

use std::ops::Range;

use drover_sdk::display::{Channel, Color};
use drover_sdk::{Map, Result, Value};
use serde::Deserialize;
use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffOp, DiffTag, group_diff_ops};

use crate::{Format, Screen, json};

type Pieces = Vec<(String, Option<Color>)>;

/// The parameter group `diffs`.
#[derive(Deserialize)]
pub struct Diffs {
    diff_context: u32,
}

/// A diff that is ready to show.
pub struct Diff(Pieces);

impl Diffs {
    /// Takes a module's `diff`, and gives nothing if there is nothing to show.
    pub fn render(&self, diff: &Value, format: &Format, screen_width: usize) -> Result<Option<Diff>> {
        let mut pieces = Pieces::new();
        let side = |value| side(value, format, screen_width);
        for diff in diff.as_list().unwrap_or(std::slice::from_ref(diff)).iter().filter_map(Value::as_map) {
            pieces.extend(reasons_to_skip(diff).map(|reason| (format!("diff skipped: {reason}\n"), None)));
            if let (Some(before), Some(after)) = (diff.get("before"), diff.get("after")) {
                let changes = unified(&side(before)?, &side(after)?, self.diff_context as usize);
                if !changes.is_empty() {
                    pieces.push((header("--- before", diff.get("before_header")), Some(Color::Red)));
                    pieces.push((header("+++ after", diff.get("after_header")), Some(Color::Green)));
                    pieces.extend(changes);
                    pieces.push(("\n".into(), None));
                }
            }
            pieces.extend(
                diff.get("prepared").filter(|text| text.is_truthy()).map(|text| (text.to_string(), None)),
            );
        }
        Ok((!pieces.is_empty()).then_some(Diff(pieces)))
    }
}

impl Diff {
    pub fn show(self, screen: &mut Screen) {
        for (index, (piece, color)) in self.0.iter().enumerate() {
            if color.is_some() || index + 1 == self.0.len() {
                screen.line(piece, *color);
            } else {
                screen.write(Channel::Stdout, piece, None);
            }
        }
    }
}

fn side(value: &Value, format: &Format, screen_width: usize) -> Result<String> {
    Ok(match value {
        Value::Null => String::new(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        Value::Map(map) => format.document(map, screen_width)? + "\n",
        Value::List(_) => json::Style::DOCUMENT.write(value) + "\n",
        _ => value.to_string(),
    })
}

fn reasons_to_skip(diff: &Map) -> impl Iterator<Item = String> {
    let sides = [("dst", "destination"), ("src", "source")];
    let binary = sides.map(|(key, side)| {
        diff.contains(&format!("{key}_binary")).then(|| format!("{side} file appears to be binary"))
    });
    let large = sides.map(|(key, side)| {
        diff.get(&format!("{key}_larger")).map(|limit| format!("{side} file size is greater than {limit}"))
    });
    binary.into_iter().chain(large).flatten()
}

fn header(side: &str, name: Option<&Value>) -> String {
    name.map_or_else(|| format!("{side}\n"), |name| format!("{side}: {name}\n"))
}

/// The hunks of a unified diff.
fn unified(before: &str, after: &str, context: usize) -> Pieces {
    let [old, new]: [Vec<&str>; 2] = [before, after].map(|text| text.split_inclusive('\n').collect());
    let mut operations = Replace::new(Capture::new());
    let Ok(()) = myers::diff(&mut operations, &old, 0..old.len(), &new, 0..new.len());
    let mut pieces = Pieces::new();
    for hunk in group_diff_ops(operations.into_inner().into_ops(), context) {
        let (old_span, new_span) = (span(&hunk, DiffOp::old_range), span(&hunk, DiffOp::new_range));
        pieces.push((format!("@@ -{old_span} +{new_span} @@\n"), Some(Color::Cyan)));
        for (tag, removed, added) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                push_lines(&mut pieces, ' ', &old[removed], None);
            } else {
                push_lines(&mut pieces, '-', &old[removed], Some(Color::Red));
                push_lines(&mut pieces, '+', &new[added], Some(Color::Green));
            }
        }
    }
    pieces
}

fn span(hunk: &[DiffOp], side: fn(&DiffOp) -> Range<usize>) -> String {
    let start = hunk.first().map_or(0, |first| side(first).start);
    match hunk.iter().map(|operation| side(operation).len()).sum::<usize>() {
        0 => format!("{start},0"),
        1 => format!("{}", start + 1),
        length => format!("{},{length}", start + 1),
    }
}

fn push_lines(pieces: &mut Pieces, sign: char, lines: &[&str], color: Option<Color>) {
    for line in lines {
        let end = if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
        pieces.push((format!("{sign}{line}{end}"), color));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(before: &str, after: &str) -> String {
        unified(before, after, 1).into_iter().map(|(piece, _)| piece).collect()
    }

    #[test]
    fn distant_changes_get_a_hunk_each() {
        let expected = "@@ -1,2 +1,2 @@\n-a\n+A\n b\n@@ -5 +5,2 @@\n e\n+f\n\\ No newline at end of file\n";
        assert_eq!(text("a\nb\nc\nd\ne\n", "A\nb\nc\nd\ne\nf"), expected);
    }

    #[test]
    fn an_empty_side_starts_at_line_zero() {
        assert_eq!(text("", "a\n"), "@@ -0,0 +1 @@\n+a\n");
        assert_eq!(text("a\n", ""), "@@ -1 +0,0 @@\n-a\n");
    }

    #[test]
    fn equal_sides_show_nothing() {
        assert_eq!(text("a\n", "a\n"), "");
        assert_eq!(text("", ""), "");
    }
}
