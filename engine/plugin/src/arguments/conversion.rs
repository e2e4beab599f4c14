//! Ansible's conversions between the types of arguments. An error is the reason that it gives.

use drover_pytext::decode_os_text;
use drover_value::Value;

use super::mapping;
use crate::{Kind, Type};

pub fn convert(kind: Kind, wanted: Type, value: &Value) -> Result<Value, String> {
    match wanted {
        Type::Str | Type::Path => Ok(to_text(value)),
        Type::Bool => to_flag(value),
        Type::Int => to_integer(value),
        Type::Float => {
            without_separators(value).to_number().map(Value::from).ok_or_else(|| misfit(value, "float"))
        }
        Type::List => to_list(kind, value),
        Type::Dict => match value {
            Value::Map(_) | Value::Lazy(_) => Ok(value.clone()),
            Value::Str(text) => mapping::parse(text).map(Value::from),
            _ => Err(misfit(value, "dict")),
        },
        Type::Raw => Ok(value.clone()),
    }
}

fn misfit(value: &Value, wanted: &str) -> String {
    format!("<class '{}'> cannot be converted to a {wanted}", value.type_name())
}

fn to_text(value: &Value) -> Value {
    match value {
        Value::Str(_) => value.clone(),
        Value::Null => "".into(),
        Value::Bytes(bytes) => decode_os_text(bytes).into(),
        Value::Timestamp(stamp) => stamp.0.clone().into(),
        Value::Lazy(map) => Value::Map(map.to_map()).to_string().into(),
        _ => value.to_string().into(),
    }
}

fn to_flag(value: &Value) -> Result<Value, String> {
    value.to_flag().map(Value::from).ok_or_else(|| match value {
        Value::Str(_) | Value::Int(_) | Value::Float(_) => format!(
            "The value '{value}' is not a valid boolean. Valid booleans include: \
             'y', 'yes', 'on', '1', 'true', 't', 1, 'n', 'no', 'off', '0', 'false', 'f', 0"
        ),
        _ => misfit(value, "bool"),
    })
}

fn to_integer(value: &Value) -> Result<Value, String> {
    let number = without_separators(value).to_integer();
    number.map(Value::from).ok_or_else(|| format!("\"{value:?}\" cannot be converted to an int"))
}

/// Python reads `1_000` as a number.
fn without_separators(value: &Value) -> Value {
    let is_digit = |c: char| c.is_ascii_digit();
    let between_digits = |text: &str| {
        text.match_indices('_')
            .all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
    };
    match value.as_str() {
        Some(text) if text.contains('_') && between_digits(text) => text.replace('_', "").into(),
        _ => value.clone(),
    }
}

fn to_list(kind: Kind, value: &Value) -> Result<Value, String> {
    match value {
        Value::List(_) => Ok(value.clone()),
        Value::Str(text) if kind == Kind::Module => Ok(text.split(',').collect()),
        // The options of other plugins are settings, whose items Ansible trims.
        Value::Str(text) => Ok(text.split(',').map(str::trim).collect()),
        Value::Bool(_) | Value::Int(_) | Value::Huge(_) | Value::Float(_) => {
            Ok([value.to_string()].into_iter().collect())
        }
        _ => Err(misfit(value, "list")),
    }
}
