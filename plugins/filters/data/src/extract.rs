use std::borrow::Cow;

use drover_sdk::{Result, Value};

pub fn extract(key: Value, container: Value, more_keys: Value) -> Result<Value> {
    let more_keys = match more_keys {
        Value::Null => Vec::new(),
        Value::List(keys) => keys,
        key => vec![key],
    };
    let step = |container: Value, key: Value| {
        let (container, key) = (container.defined()?, key.defined()?);
        Ok(item_of(&container, &key).map_or_else(|| missing(&container, &key), Cow::into_owned))
    };
    std::iter::once(key).chain(more_keys).try_fold(container, step)
}

/// Python's `container[key]`. Of a lazy mapping it works out that entry alone.
pub fn item_of<'a>(container: &'a Value, key: &Value) -> Option<Cow<'a, Value>> {
    let index = |length: usize| {
        let index = key.as_int()?;
        usize::try_from(if index < 0 { index + length as i128 } else { index }).ok()
    };
    match container {
        Value::Map(map) => map.get_by(key).map(Cow::Borrowed),
        Value::Lazy(lazy) => lazy.get(key).map(Cow::Owned),
        Value::List(items) => items.get(index(items.len())?).map(Cow::Borrowed),
        Value::Str(text) => text.chars().nth(index(text.chars().count())?).map(|c| Cow::Owned(c.into())),
        _ => None,
    }
}

pub fn missing(container: &Value, key: &Value) -> Value {
    Value::undefined(match container.type_name() {
        "HostVars" => format!("hostvars[{key:?}]"),
        name => format!("object of type '{name}' has no attribute {key:?}"),
    })
}
