//! Python's two ways to format: `%` and `str.format`.

mod braces;
mod percent;
mod specification;

pub use braces::braces;
pub use percent::percent;

use crate::marker::Result;
use crate::object::Object;

/// What `%s`, `%r` and `%a` make of a value, as do `!s`, `!r` and `!a`.
fn convert(value: &Object, conversion: char) -> Result<String> {
    let escape = |character: char| match u32::from(character) {
        ..0x80 => character.to_string(),
        code @ ..0x100 => format!("\\x{code:02x}"),
        code @ ..0x10000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    match conversion {
        's' => Ok(value.to_text()?.to_string()),
        'r' => value.repr(),
        _ => Ok(value.repr()?.chars().map(escape).collect()),
    }
}
