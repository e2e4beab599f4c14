//! Results under `result_format = yaml`.

use std::cmp::Ordering;

use base64::prelude::{BASE64_STANDARD, Engine};
use drover_sdk::{Map, Result, Value};
use libyaml_safer::{Emitter, Encoding, Event, MappingStyle, ScalarStyle, SequenceStyle};

const TAB_STOP: usize = 8;

pub struct Style {
    pub indent: u8,
    /// The spaces before every line.
    pub margin: u8,
    /// Where lines are folded: at 80 columns with none, and never with -1.
    pub width: Option<i32>,
    /// Whether text is tidied for reading, at the cost of exactness.
    pub pretty: bool,
}

impl Style {
    /// Indented, to stand below the line that introduces it.
    pub fn write(&self, mut result: Map) -> Result<String> {
        for (whole, lines) in [("stdout", "stdout_lines"), ("stderr", "stderr_lines")] {
            if self.pretty && result.contains(whole) && result.contains(lines) {
                result.insert(lines, "<omitted>");
            }
        }
        let mut out = Vec::new();
        let mut emitter = Emitter::new();
        emitter.set_output_string(&mut out);
        emitter.set_unicode(true);
        emitter.set_indent(self.indent.into());
        if let Some(width) = self.width {
            emitter.set_width(width);
        }
        Writer { emitter, pretty: self.pretty }.document(&result)?;
        let margin = " ".repeat(self.margin.into());
        let text = String::from_utf8_lossy(&out);
        Ok(text
            .split_inclusive('\n')
            .flat_map(|line| [if line == "\n" { "" } else { &margin }, line])
            .collect())
    }
}

struct Writer<'a> {
    emitter: Emitter<'a>,
    pretty: bool,
}

impl Writer<'_> {
    fn document(mut self, result: &Map) -> Result<()> {
        self.emit(Event::stream_start(Encoding::Utf8))?;
        self.emit(Event::document_start(None, &[], true))?;
        self.map(result)?;
        self.emit(Event::document_end(true))?;
        self.emit(Event::stream_end())
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Null => self.scalar("null", ScalarStyle::Plain),
            Value::Bool(flag) => self.scalar(&flag.to_string(), ScalarStyle::Plain),
            Value::Float(_) => self.scalar(&drover_yaml::spell_float(value.to_string()), ScalarStyle::Plain),
            Value::Str(text) if self.pretty && text.contains(['\n', '\r']) => {
                self.scalar(&tidied(text), ScalarStyle::Literal)
            }
            Value::Str(text) if drover_yaml::is_ambiguous(text) => {
                self.scalar(text, ScalarStyle::SingleQuoted)
            }
            Value::Bytes(bytes) => {
                let lines: String =
                    bytes.chunks(57).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
                let tag = Some("tag:yaml.org,2002:binary");
                self.emit(Event::scalar(None, tag, &lines, false, false, ScalarStyle::Literal))
            }
            Value::List(items) => {
                self.emit(Event::sequence_start(None, None, true, SequenceStyle::Block))?;
                items.iter().try_for_each(|item| self.value(item))?;
                self.emit(Event::sequence_end())
            }
            Value::Map(map) => self.map(map),
            _ => self.scalar(&value.to_string(), ScalarStyle::Plain),
        }
    }

    fn map(&mut self, map: &Map) -> Result<()> {
        let mut entries = Vec::from_iter(map);
        // Keys of mixed types stay as they are.
        if entries.windows(2).all(|pair| pair[0].0.compare(pair[1].0).is_ok()) {
            entries.sort_unstable_by(|(a, _), (b, _)| a.compare(b).unwrap_or(Ordering::Equal));
        }
        self.emit(Event::mapping_start(None, None, true, MappingStyle::Block))?;
        entries.into_iter().try_for_each(|(key, value)| self.value(key).and_then(|()| self.value(value)))?;
        self.emit(Event::mapping_end())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle) -> Result<()> {
        self.emit(Event::scalar(None, None, text, true, true, style))
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        Ok(self.emitter.emit(event)?)
    }
}

/// Drops what would keep text out of a literal block: tabs, control characters and trailing spaces.
fn tidied(text: &str) -> String {
    let tidy = |line: &str| {
        let mut cells: Vec<char> = Vec::new();
        for character in line.trim_end().chars() {
            match character {
                '\t' => cells.resize((cells.len() / TAB_STOP + 1) * TAB_STOP, ' '),
                _ if character.is_control() => {}
                _ => cells.push(character),
            }
        }
        String::from_iter(cells)
    };
    text.trim_end().split('\n').map(tidy).collect::<Vec<_>>().join("\n")
}
