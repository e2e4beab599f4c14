//! Values as JSON and YAML documents, laid out as Ansible's commands lay them out.

use drover_value::{Diagnostic, Result, Text, Value};
use libyaml_safer::{Emitter, Encoding, Event, MappingStyle, ScalarStyle, SequenceStyle};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};

pub fn json(value: &Value) -> Result<String> {
    let mut bytes = Vec::new();
    let mut writer = Serializer::with_formatter(&mut bytes, PrettyFormatter::with_indent(b"    "));
    sorted(value).serialize(&mut writer).map_err(Diagnostic::new)?;
    String::from_utf8(bytes).map(|text| text + "\n").map_err(Diagnostic::new)
}

/// Inline vaults stay sealed, and braces that are data are marked `!unsafe`.
pub fn yaml(value: &Value) -> Result<String> {
    let mut events = vec![Event::stream_start(Encoding::Utf8), Event::document_start(None, &[], true)];
    add_events(&sorted(value), &mut events)?;
    events.extend([Event::document_end(true), Event::stream_end()]);
    let (mut bytes, mut emitter) = (Vec::new(), Emitter::new());
    emitter.set_output_string(&mut bytes);
    emitter.set_unicode(true);
    events.into_iter().try_for_each(|event| emitter.emit(event)).map_err(Diagnostic::new)?;
    drop(emitter);
    String::from_utf8(bytes).map_err(Diagnostic::new)
}

/// The same value with each string replaced. Keys stay.
pub fn respelled(value: &Value, respell: &impl Fn(&Text) -> Value) -> Value {
    match value {
        Value::Str(text) => respell(text),
        Value::List(items) => items.iter().map(|item| respelled(item, respell)).collect(),
        Value::Map(map) => {
            Value::Map(map.iter().map(|(key, item)| (key.clone(), respelled(item, respell))).collect())
        }
        other => other.clone(),
    }
}

fn sorted(value: &Value) -> Value {
    match value {
        Value::List(items) => items.iter().map(sorted).collect(),
        Value::Map(map) => {
            let mut entries = Vec::from_iter(map.iter().map(|(key, item)| (key.clone(), sorted(item))));
            entries.sort_by_cached_key(|(key, _)| key.to_string());
            Value::Map(entries.into_iter().collect())
        }
        other => other.clone(),
    }
}

fn add_events(value: &Value, events: &mut Vec<Event>) -> Result<()> {
    let plain = |text: &str| Event::scalar(None, None, text, true, false, ScalarStyle::Plain);
    let tagged = |tag, text: &str, style| Event::scalar(None, Some(tag), text, false, false, style);
    let last = match value {
        Value::Null => plain("null"),
        Value::Bool(flag) => plain(&flag.to_string()),
        Value::Int(_) | Value::Huge(_) | Value::Timestamp(_) => plain(&value.to_string()),
        Value::Float(_) => plain(&drover_yaml::spell_float(value.to_string())),
        Value::Str(text) if text.is_sealed() => tagged("!vault", text, ScalarStyle::Literal),
        Value::Str(text) if text.origin().is_none() && text.has_delimiters() => {
            tagged("!unsafe", text, ScalarStyle::SingleQuoted)
        }
        Value::Str(text) => {
            Event::scalar(None, None, text, !drover_yaml::is_ambiguous(text), true, ScalarStyle::Any)
        }
        Value::List(items) => {
            events.push(Event::sequence_start(None, None, true, SequenceStyle::Block));
            items.iter().try_for_each(|item| add_events(item, events))?;
            Event::sequence_end()
        }
        Value::Map(map) => {
            events.push(Event::mapping_start(None, None, true, MappingStyle::Block));
            map.iter().flat_map(|(key, item)| [key, item]).try_for_each(|part| add_events(part, events))?;
            Event::mapping_end()
        }
        Value::Fault(fault) => return Err(fault.cause.clone()),
        other => {
            return Err(Diagnostic::new(format!(
                "a value of the type {} can't be written as YAML",
                other.type_name()
            ))
            .hint("ask for JSON"));
        }
    };
    events.push(last);
    Ok(())
}

/// For a person to read, to whom a vault's digits say nothing.
pub fn sealed_hidden(value: &Value) -> Value {
    respelled(value, &|text| if text.is_sealed() { "!vault".into() } else { text.clone().into() })
}
