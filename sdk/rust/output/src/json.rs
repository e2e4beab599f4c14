//! JSON as Python lays it out, with sorted keys.

use std::borrow::Cow;
use std::collections::BTreeMap;

use drover_sdk::Value;
use drover_sdk::events::Outcome;

use crate::trimming;

/// A result, for a callback that has no choice of format. One that is meant for reading gets four spaces
/// for each level, whatever `indent` is.
pub fn result(outcome: &Outcome, verbosity: u8, indent: Option<usize>) -> String {
    let mut result = outcome.result.clone();
    trimming::for_verbosity(&mut result, verbosity);
    let indent = if outcome.verbose || verbosity > 2 { Some(4) } else { indent };
    Style { indent, ..Style::LINE }.write(&result.into())
}

pub struct Style {
    /// With none, it is all on one line.
    pub indent: Option<usize>,
    /// Whether all that isn't ASCII is escaped.
    pub ascii: bool,
    /// Whether a space follows each colon, and each comma within a line.
    pub spaced: bool,
}

impl Style {
    pub const LINE: Self = Self { indent: None, ascii: false, spaced: true };
    pub const DOCUMENT: Self = Self { indent: Some(4), ascii: true, spaced: true };

    pub fn write(&self, value: &Value) -> String {
        let mut out = String::new();
        self.value(&mut out, value, 0);
        out
    }

    fn value(&self, out: &mut String, value: &Value, depth: usize) {
        match value {
            Value::Null => out.push_str("null"),
            Value::Bool(_) | Value::Int(_) | Value::Huge(_) | Value::Float(_) => out.push_str(&text(value)),
            Value::List(items) => {
                self.enclosed(out, ['[', ']'], &mut items.iter().map(|item| (None, item)), depth)
            }
            Value::Map(map) => {
                let mut sorted = BTreeMap::new();
                sorted.extend(map.iter().map(|(key, value)| (text(key), value)));
                self.enclosed(
                    out,
                    ['{', '}'],
                    &mut sorted.iter().map(|(key, value)| (Some(&**key), *value)),
                    depth,
                );
            }
            _ => self.string(out, &text(value)),
        }
    }

    fn enclosed(
        &self,
        out: &mut String,
        [open, close]: [char; 2],
        members: &mut dyn Iterator<Item = (Option<&str>, &Value)>,
        depth: usize,
    ) {
        out.push(open);
        let mut is_empty = true;
        for (key, member) in members {
            if !std::mem::take(&mut is_empty) {
                out.push_str(if self.spaced && self.indent.is_none() { ", " } else { "," });
            }
            self.new_line(out, depth + 1);
            if let Some(key) = key {
                self.string(out, key);
                out.push_str(if self.spaced { ": " } else { ":" });
            }
            self.value(out, member, depth + 1);
        }
        if !is_empty {
            self.new_line(out, depth);
        }
        out.push(close);
    }

    fn new_line(&self, out: &mut String, depth: usize) {
        if let Some(indent) = self.indent {
            out.push('\n');
            out.extend(std::iter::repeat_n(' ', indent * depth));
        }
    }

    fn string(&self, out: &mut String, text: &str) {
        out.push('"');
        for character in text.chars() {
            match character {
                '"' => out.push_str("\\\""),
                '\\' => out.push_str("\\\\"),
                '\n' => out.push_str("\\n"),
                '\r' => out.push_str("\\r"),
                '\t' => out.push_str("\\t"),
                '\x08' => out.push_str("\\b"),
                '\x0c' => out.push_str("\\f"),
                _ if character.is_control() || (self.ascii && !character.is_ascii()) => {
                    out.extend(
                        character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")),
                    );
                }
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

/// A scalar as a key, or as it stands between quotes.
fn text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Str(text) | Value::Timestamp(text) => text.into(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes),
        Value::Bool(flag) => flag.to_string().into(),
        Value::Float(_) => value.to_string().replace("inf", "Infinity").replace("nan", "NaN").into(),
        _ => value.to_string().into(),
    }
}
