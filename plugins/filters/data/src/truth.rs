//! Truth, types and being defined.

use drover_sdk::{Error, Marker, Result, Text, Truthy, Value, log};

pub fn to_bool(value: Value) -> Result<bool> {
    let word = match &value {
        Value::Bool(flag) => return Ok(*flag),
        Value::Str(_) | Value::Int(_) => value.to_string().to_ascii_lowercase(),
        _ => String::new(),
    };
    Ok(match word.as_str() {
        "yes" | "on" | "true" | "1" => true,
        "no" | "off" | "false" | "0" => false,
        _ => {
            let (flag, name) = (value == Value::Int(1), value.type_name());
            log::warning(&format!(
                "The `bool` filter coerced invalid value {value:?} ({name}) to {}.",
                Value::Bool(flag)
            ));
            flag
        }
    })
}

/// The branches that aren't taken may be undefined.
pub fn ternary(condition: Value, if_true: Value, if_false: Value, if_none: Value) -> Result<Value> {
    Ok(match condition.defined()? {
        Value::Null if !if_none.is_null() => if_none,
        condition if condition.is_truthy() => if_true,
        _ => if_false,
    })
}

pub fn mandatory(value: Value, message: Option<Text>) -> Result<Value> {
    let Value::Marker(Marker::Undefined(reason)) = &value else { return value.defined() };
    // The reason ends with the missing name, as in "object of type 'dict' has no attribute 'port'".
    let name = reason.rsplit('\'').nth(1).map(|name| format!("'{name}' ")).unwrap_or_default();
    Err(Error::new(message.map_or_else(|| format!("Mandatory variable {name}not defined."), |text| text.0)))
}

pub fn truthy(value: Value, Truthy(convert_bool): Truthy) -> Result<bool> {
    Ok(value.to_flag().filter(|_| convert_bool).unwrap_or_else(|| value.is_truthy()))
}

pub fn falsy(value: Value, convert_bool: Truthy) -> Result<bool> {
    Ok(!truthy(value, convert_bool)?)
}

pub fn any(iterable: Value) -> Result<bool> {
    some_item(iterable, Value::is_truthy)
}

pub fn all(iterable: Value) -> Result<bool> {
    Ok(!some_item(iterable, |item| !item.is_truthy())?)
}

pub fn nan(value: Value) -> Result<bool> {
    Ok(value.as_float().is_some_and(f64::is_nan))
}

/// Stops at the first that matches, so those after it may be undefined.
pub fn some_item(iterable: Value, matches: impl Fn(&Value) -> bool) -> Result<bool> {
    for item in iterable.into_items()? {
        if matches(&item.defined()?) {
            return Ok(true);
        }
    }
    Ok(false)
}
