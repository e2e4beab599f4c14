//! JSON as Python reads it, with the place of every string, which serde doesn't give.
//!
//! There are no errors here: what isn't JSON goes to the YAML reader, which reports it.

use drover_value::{MAX_DEPTH, Map, Origin, Text, Value};

use crate::{Loader, yaml};

pub fn read(source: &Origin, loader: &Loader) -> Option<Value> {
    let text = &source.source.text;
    let mut reader =
        Reader { source, loader, rest: text.strip_prefix('\u{feff}').unwrap_or(text), line: 1, column: 1 };
    let value = reader.value(0)?;
    reader.skip_space();
    reader.rest.is_empty().then_some(value)
}

struct Reader<'a> {
    source: &'a Origin,
    loader: &'a Loader,
    rest: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Reader<'a> {
    fn origin(&self) -> Origin {
        self.source.at(self.line, self.column)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        for character in taken.chars() {
            (self.line, self.column) = match character {
                '\n' => (self.line + 1, 1),
                _ => (self.line, self.column + 1),
            };
        }
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().take_while(wanted).count())
    }

    fn skip_space(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
    }

    fn skip(&mut self, expected: char) -> bool {
        self.skip_space();
        let found = self.rest.starts_with(expected);
        self.take(usize::from(found));
        found
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        self.skip_space();
        match self.rest.bytes().next()? {
            b'[' | b'{' if depth == MAX_DEPTH => None,
            b'[' => self.items(']', |reader| reader.value(depth + 1)).map(Value::from),
            b'{' => {
                let origin = self.origin();
                let entries = self.items('}', |reader| reader.entry(depth + 1))?;
                Some(object(entries.into_iter().collect(), &origin, self.loader))
            }
            b'"' => self.string(),
            _ => self.word(),
        }
    }

    /// The items between the bracket that comes next and `close`.
    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.take(1);
        let mut items = Vec::new();
        while !self.skip(close) {
            if !items.is_empty() && !self.skip(',') {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn entry(&mut self, depth: usize) -> Option<(Value, Value)> {
        self.skip_space();
        let key = self.string()?;
        Some((key, self.skip(':').then(|| self.value(depth))??))
    }

    fn string(&mut self) -> Option<Value> {
        let mut stream = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text = Text::trusted(stream.next()?.ok()?, self.origin());
        self.take(stream.byte_offset());
        Some(text.into())
    }

    fn word(&mut self) -> Option<Value> {
        let origin = self.origin();
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.'));
        match word {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Bool(word == "true")),
            "NaN" | "Infinity" | "-Infinity" => word.parse().ok().map(Value::Float),
            _ if serde_json::from_str::<serde::de::IgnoredAny>(word).is_err() => None,
            _ if word.contains(['.', 'e', 'E']) => word.parse().ok().map(Value::Float),
            _ => Some(yaml::integer(word, 10, &origin)),
        }
    }
}

/// Ansible writes `!unsafe` and `!vault` values to JSON as objects with a special key.
fn object(entries: Map, origin: &Origin, loader: &Loader) -> Value {
    if let Some(Value::Str(text)) = entries.get("__ansible_unsafe") {
        text.shared().clone().into()
    } else if let Some(Value::Str(ciphertext)) = entries.get("__ansible_vault") {
        loader.sealed(ciphertext, origin)
    } else {
        entries.into()
    }
}
