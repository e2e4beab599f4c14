//! The most used filters and lookups of `community.general`.

mod collections;
mod query;

use drover_sdk::{Map, Result, Value};

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "dict_kv" => dict_kv(value, key),
        "json_query" => query::search(data, expr),
    },
    lookups: {
        "collection_version" => collections::versions,
        "flattened" => flattened,
    },
}

fn dict_kv(value: Value, key: Value) -> Result<Map> {
    if key.is_mapping() || key.as_list().is_some() {
        return Err(key.unexpected("a key"));
    }
    Ok(Map::new().with(key, value))
}

/// As in Ansible, the text `None` or `null` ends the list that it is in.
fn flattened(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let mut items = Vec::new();
    for mut term in terms {
        while let Some([only @ Value::List(_)]) = term.as_list() {
            term = only.clone();
        }
        match term.defined()? {
            Value::Str(text) if text == "None" || text == "null" => break,
            Value::Str(text) => items.push(text.trim().into()),
            Value::List(inner) => items.extend(flattened(inner, ())?),
            other => items.push(other),
        }
    }
    Ok(items)
}
