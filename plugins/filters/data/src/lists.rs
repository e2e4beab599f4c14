use drover_sdk::{Result, Truthy, Value, bail};

use crate::extract::{item_of, missing};
use crate::sets::{distinct_by, is_hashable, items};

pub fn flatten(list: Value, levels: Option<i64>, Truthy(skip_nulls): Truthy) -> Result<Vec<Value>> {
    let mut flat = Vec::new();
    flatten_into(&mut flat, list.into_items()?, levels.unwrap_or(i64::MAX), skip_nulls)?;
    Ok(flat)
}

pub fn flatten_into(flat: &mut Vec<Value>, items: Vec<Value>, levels: i64, skip_nulls: bool) -> Result<()> {
    for item in items {
        match item.defined()? {
            Value::Null if skip_nulls => {}
            // Ansible takes these spellings for nulls too.
            Value::Str(text) if skip_nulls && (text == "None" || text == "null") => {}
            Value::List(inner) if levels > 0 => flatten_into(flat, inner, levels - 1, skip_nulls)?,
            other => flat.push(other),
        }
    }
    Ok(())
}

pub fn unique(list: Value, case_sensitive: Option<Truthy>, attribute: Value) -> Result<Vec<Value>> {
    let items = items(list)?;
    let path = attribute_path(attribute);
    // With lists or dictionaries among the items, Ansible compares them all exactly.
    let exact = match case_sensitive {
        Some(Truthy(false)) if path.is_empty() && !items.iter().all(is_hashable) => {
            bail!("unique cannot fall back to comparing lists or dictionaries without regard to case")
        }
        Some(Truthy(exact)) => exact,
        None => path.is_empty() && !items.iter().all(is_hashable),
    };
    let keys = items.iter().map(|item| match attribute_of(item, &path)? {
        Value::Str(text) if !exact => Ok(text.to_lowercase().into()),
        key => Ok(key),
    });
    Ok(distinct_by(&keys.collect::<Result<Vec<_>>>()?, items))
}

fn attribute_path(attribute: Value) -> Vec<Value> {
    let part = |name: &str| name.parse::<u32>().map_or_else(|_| name.into(), Value::from);
    match attribute {
        Value::Null => Vec::new(),
        Value::Str(dotted) => dotted.split('.').map(part).collect(),
        key => vec![key],
    }
}

fn attribute_of(item: &Value, path: &[Value]) -> Result<Value> {
    match path.split_first() {
        None => item.clone().defined(),
        Some((key, rest)) => match item_of(item, key) {
            Some(inner) => attribute_of(&inner, rest),
            None => missing(item, key).defined(),
        },
    }
}

pub fn contains(container: Value, wanted: Value) -> Result<bool> {
    match (container, wanted) {
        (Value::Str(text), Value::Str(part)) => Ok(text.contains(&part)),
        (Value::Str(_), other) => {
            bail!("'in <string>' requires string as left operand, not {}", other.type_name())
        }
        (container, wanted) => crate::truth::some_item(container, |item| *item == wanted),
    }
}
