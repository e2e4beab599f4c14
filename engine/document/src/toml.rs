//! Values from TOML, with the place of every string.

use drover_value::{Diagnostic, Map, Origin, Result, Text, Timestamp, Value};
use toml::de::{DeTable, DeValue};

pub fn read(source: &Origin) -> Result<Map> {
    let text = source.source.text.trim_start_matches('\u{feff}');
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
    let reader = Reader { source, starts };
    let table = DeTable::parse(text).map_err(|error| {
        let place = error.span().map(|span| reader.place(span.start));
        Diagnostic::new(format!("TOML parsing failed: {}", error.message())).at(place.as_ref()).at(source)
    })?;
    Ok(reader.table(table.get_ref()))
}

struct Reader<'a> {
    source: &'a Origin,
    /// The offset of each line.
    starts: Vec<usize>,
}

impl Reader<'_> {
    fn place(&self, offset: usize) -> Origin {
        self.source.at(self.starts.partition_point(|start| *start <= offset) as u32, 0)
    }

    fn table(&self, table: &DeTable) -> Map {
        let entries = table.iter().map(|(key, value)| {
            let name = Text::trusted(&**key.get_ref(), self.place(key.span().start));
            (name, self.value(value.get_ref(), value.span().start))
        });
        entries.collect()
    }

    fn value(&self, value: &DeValue, offset: usize) -> Value {
        match value {
            DeValue::String(text) => Text::trusted(&**text, self.place(offset)).into(),
            DeValue::Integer(number) => {
                crate::yaml::integer(number.as_str(), number.radix(), &self.place(offset))
            }
            DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Datetime(time) if time.date.is_none() => time.to_string().into(),
            DeValue::Datetime(time) => {
                Value::Timestamp(Timestamp(time.to_string().replace('Z', "+00:00").into()))
            }
            DeValue::Array(items) => {
                items.iter().map(|item| self.value(item.get_ref(), item.span().start)).collect()
            }
            DeValue::Table(table) => self.table(table).into(),
        }
    }
}
