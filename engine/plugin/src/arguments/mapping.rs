//! A `dict` argument that is given as text.

use drover_value::{Map, Value};

pub fn parse(text: &str) -> Result<Map, String> {
    if text.starts_with('{') {
        return match serde_json::from_str(text) {
            Ok(Value::Map(map)) => Ok(map),
            _ => Err("unable to evaluate string as dictionary".into()),
        };
    }
    if !text.contains('=') {
        return Err("dictionary requested, could not parse JSON or key=value".into());
    }
    let fields = fields(text.trim());
    let entries: Option<Map> = fields.iter().map(|field| field.split_once('=')).collect();
    entries.ok_or_else(|| "unable to evaluate string in the \"key=value\" format as dictionary".into())
}

/// Splits at commas and spaces that are neither quoted nor after a backslash.
fn fields(text: &str) -> Vec<String> {
    let mut fields = Vec::new();
    let mut field = String::new();
    let mut quote = None;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\\', _) => field.extend(characters.next()),
            ('\'' | '"', None) => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            (',' | ' ', None) => fields.push(std::mem::take(&mut field)),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields.retain(|field| !field.is_empty());
    fields
}
