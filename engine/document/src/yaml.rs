//! Values from YAML's nodes.

use drover_value::{Diagnostic, Fault, Origin, Result, Text, Timestamp, Value};
use drover_yaml::{Data, Node, Position};

use crate::{DuplicateKeys, Loader};

pub fn read(source: &Origin, loader: &Loader) -> Result<Value> {
    let document = drover_yaml::parse(&source.source.text).map_err(|error| Diagnostic {
        origin: Some(place(source, error.position)),
        hint: error.hint.map(str::to_owned),
        ..Diagnostic::new(format!("YAML parsing failed: {}", error.message))
    })?;
    for key in &document.duplicate_keys {
        let message = format!("Found duplicate mapping key {:?}.", convert(key, source, loader, false));
        let cause = Diagnostic::new(message).at(&place(source, key.position));
        match loader.duplicate_keys {
            DuplicateKeys::Warn => (loader.warn)(cause.hint("only the last value is used")),
            DuplicateKeys::Error => return Err(cause.hint("remove one of them")),
            DuplicateKeys::Ignore => {}
        }
    }
    Ok(convert(&document.root, source, loader, false))
}

fn place(source: &Origin, position: Position) -> Origin {
    source.at(position.line, position.column)
}

fn convert(node: &Node, source: &Origin, loader: &Loader, in_unsafe: bool) -> Value {
    let is_unsafe = in_unsafe || node.is_unsafe;
    let child = |node| convert(node, source, loader, is_unsafe);
    match &node.data {
        Data::Null => Value::Null,
        Data::Bool(flag) => Value::Bool(*flag),
        Data::Int(number) => Value::Int(*number),
        Data::HugeInt(digits) => integer(digits, 10, &place(source, node.position)),
        Data::Float(number) => Value::Float(*number),
        Data::Str(text) if is_unsafe => text.clone().into(),
        Data::Str(text) => Text::trusted(text.clone(), place(source, node.position)).into(),
        Data::Bytes(bytes) => Value::Bytes(bytes.clone()),
        Data::Timestamp(text) => Value::Timestamp(Timestamp(text.clone())),
        Data::Vault(ciphertext) => loader.sealed(ciphertext, &place(source, node.position)),
        Data::List(items) => items.iter().map(child).collect(),
        Data::Map(entries) => {
            Value::Map(entries.iter().map(|(key, value)| (child(key), child(value))).collect())
        }
    }
}

/// One over the limit is an error where it is used, and is never rounded.
pub fn integer(digits: &str, radix: u32, origin: &Origin) -> Value {
    Value::parse_integer(digits, radix).unwrap_or_else(|| {
        let cause = Diagnostic::new("this integer has too many digits").at(origin);
        Fault::from(cause.hint("quote it, to keep it as a string")).into()
    })
}
