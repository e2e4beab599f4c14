//! TOML, read so that each error has its line.

use std::ops::Range;

use drover_value::{Diagnostic, Origin, Result};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

pub struct TomlSource<'a> {
    source: &'a Origin,
    line_starts: Vec<usize>,
}

impl<'a> TomlSource<'a> {
    pub fn new(source: &'a Origin) -> Self {
        let after_line_ends = source.source.text.match_indices('\n').map(|(at, _)| at + 1);
        Self { source, line_starts: std::iter::once(0).chain(after_line_ends).collect() }
    }

    pub fn document(&self) -> Result<DeTable<'a>> {
        DeTable::parse(&self.source.source.text).map(Spanned::into_inner).map_err(|error| self.error(&error))
    }

    pub fn origin(&self, span: Range<usize>) -> Origin {
        let line = self.line_starts.partition_point(|start| *start <= span.start);
        self.source.at(line as u32, (span.start - self.line_starts[line - 1] + 1) as u32)
    }

    pub fn read<T: DeserializeOwned>(&self, value: &Spanned<DeValue>) -> Result<T> {
        T::deserialize(ValueDeserializer::from(value.clone())).map_err(|error| self.error(&error))
    }

    /// `example` is the header of such a table.
    pub fn table<'v, 'i>(&self, value: &'v Spanned<DeValue<'i>>, example: &str) -> Result<&'v DeTable<'i>> {
        let misfit =
            || Diagnostic::new(format!("expected a table, such as {example}")).at(&self.origin(value.span()));
        value.get_ref().as_table().ok_or_else(misfit)
    }

    pub fn check_keys(&self, table: &DeTable, known: &[&str]) -> Result<()> {
        match table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(Diagnostic::new(format!("unknown key '{}'", key.get_ref().escape_debug()))
                .at(&self.origin(key.span()))
                .hint(format!("the keys here are {}", known.join(", ")))
                .suggest(key.get_ref(), known)),
            None => Ok(()),
        }
    }

    fn error(&self, error: &toml::de::Error) -> Diagnostic {
        Diagnostic::new(error.message()).at(error.span().map(|span| self.origin(span)).as_ref())
    }
}

/// A TOML string on one line, so that no name can add a line of its own to what an operator pastes.
pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
