//! `content`, which may be any value.

use std::fmt::Write;

use drover_sdk::pytext::encode_os_text;
use drover_sdk::{Result, Value};

pub fn to_bytes(content: Value) -> Result<Vec<u8>> {
    Ok(match content.resolve()? {
        Value::Bytes(bytes) => bytes,
        collection @ (Value::List(_) | Value::Map(_)) => to_json(&collection).into_bytes(),
        scalar => encode_os_text(&scalar.into_text()?),
    })
}

/// Byte for byte as Python's `json.dumps`, or files that Ansible wrote would count as changed.
fn to_json(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Float(number) if number.is_nan() => "NaN".to_owned(),
        Value::Int(_) | Value::Huge(_) | Value::Float(_) => value.to_string().replace("inf", "Infinity"),
        Value::List(items) => format!("[{}]", items.iter().map(to_json).collect::<Vec<_>>().join(", ")),
        Value::Map(map) => {
            let entries: Vec<_> =
                map.iter().map(|(key, value)| format!("{}: {}", to_key(key), to_json(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        Value::Str(text) | Value::Timestamp(text) => quote(text),
        other => quote(&other.to_string()),
    }
}

fn to_key(key: &Value) -> String {
    let json = to_json(key);
    if json.starts_with('"') { json } else { quote(&json) }
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ (b'"' | b'\\')) => quoted.extend(['\\', byte.into()]),
            Ok(b'\n') => quoted += "\\n",
            Ok(b'\r') => quoted += "\\r",
            Ok(b'\t') => quoted += "\\t",
            Ok(0x08) => quoted += "\\b",
            Ok(0x0c) => quoted += "\\f",
            Ok(byte @ b' '..=b'~') => quoted.push(byte.into()),
            _ => write!(quoted, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use drover_sdk::map;

    use super::*;

    #[test]
    fn collections_are_json_and_scalars_are_python() {
        let content = map! { "b" => 1.0, 2 => vec![Value::Null, true.into(), "é\"\n😀".into()] };
        let expected = r#"{"b": 1.0, "2": [null, true, "\u00e9\"\n\ud83d\ude00"]}"#;
        assert_eq!(to_bytes(content.into()).unwrap(), expected.as_bytes());
        assert_eq!(to_bytes(true.into()).unwrap(), b"True");
    }
}
