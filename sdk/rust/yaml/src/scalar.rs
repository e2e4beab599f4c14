//! The type that an unquoted scalar gets from its look.

use crate::tag::Tag;
use crate::{number, timestamp};

/// Whether `text`, written without quotes, would be read as something other than a string: null, a
/// boolean, a number, a date, `<<` or `=`. It says nothing of syntax, such as a leading `*`.
pub fn is_ambiguous(text: &str) -> bool {
    resolve(text) != Tag::Str
}

pub(crate) fn resolve(text: &str) -> Tag {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Tag::Null,
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Tag::Bool,
        "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Tag::Bool,
        "<<" => Tag::Merge,
        "=" => Tag::Value,
        _ if !text.starts_with(|c| matches!(c, '0'..='9' | '+' | '-' | '.')) => Tag::Str,
        _ if number::looks_like_integer(text) => Tag::Int,
        _ if number::looks_like_float(text) => Tag::Float,
        _ if timestamp::looks_like_one(text) => Tag::Timestamp,
        _ => Tag::Str,
    }
}

pub(crate) fn boolean(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "yes" | "true" | "on" => Some(true),
        "no" | "false" | "off" => Some(false),
        _ => None,
    }
}

/// Takes Python's `repr`. YAML 1.1 has no float without a dot.
pub fn spell_float(repr: String) -> String {
    match repr.as_str() {
        "nan" => ".nan".into(),
        "inf" | "-inf" => repr.replace("inf", ".inf"),
        _ if repr.contains('.') => repr,
        _ => repr.replace('e', ".0e"),
    }
}
