//! Between dictionaries and lists.

use drover_sdk::{Context, Map, Result, Truthy, Value, bail, error, map};

use crate::extract::item_of;

pub fn dict2items(dictionary: Value, key_name: Value, value_name: Value) -> Result<Value> {
    if !dictionary.is_mapping() {
        bail!("dict2items requires a dictionary, got <class '{}'> instead.", dictionary.type_name());
    }
    let item = |(key, value): (_, Value)| Ok(map! { &key_name => key, &value_name => value.defined()? });
    dictionary.into_map()?.into_iter().map(item).collect()
}

pub fn items2dict(list: Value, key_name: Value, value_name: Value) -> Result<Map> {
    let Value::List(items) = list else {
        bail!("items2dict requires a list, got <class '{}'> instead.", list.type_name());
    };
    let mut dictionary = Map::with_capacity(items.len());
    for item in items {
        let item = item.defined()?;
        if !item.is_mapping() && item.as_list().is_none() {
            bail!("items2dict requires a list of dictionaries, got {item:?} instead.");
        }
        let (Some(key), Some(value)) = (item_of(&item, &key_name), item_of(&item, &value_name)) else {
            bail!(
                "items2dict requires each dictionary in the list to contain the keys '{key_name}' and \
                 '{value_name}', got {item:?} instead."
            );
        };
        dictionary.insert(as_key(key.into_owned())?, value.into_owned().defined()?);
    }
    Ok(dictionary)
}

pub fn rekey_on_member(data: Value, key: Value, duplicates: String) -> Result<Map> {
    if duplicates != "error" && duplicates != "overwrite" {
        return Err(error!("duplicates parameter to rekey_on_member has unknown value '{duplicates}'")
            .hint("use error or overwrite"));
    }
    let mut rekeyed = Map::new();
    for member in members(data).context("Type is not a valid list, set, or dict")? {
        let member = member.into_map().context("List item is not a valid dict")?;
        let new_key =
            as_key(member.get_by(&key).ok_or_else(|| error!("Key {key:?} was not found."))?.clone())?;
        if rekeyed.insert(&new_key, member).is_some() && duplicates == "error" {
            bail!("Key {new_key:?} is not unique, cannot convert to dict");
        }
    }
    Ok(rekeyed)
}

pub fn subelements(data: Value, path: Value, Truthy(skip_missing): Truthy) -> Result<Vec<Value>> {
    let path = match path {
        Value::Str(dotted) => dotted.split('.').map(Value::from).collect(),
        other => other.into_list().context("subelements must be a list or a string")?,
    };
    if path.is_empty() {
        bail!("subelements is empty");
    }
    let mut pairs = Vec::new();
    for member in members(data).context("obj must be a list of dicts or a nested dict")? {
        let items = list_at(&member, &path, skip_missing)?;
        pairs.extend(items.into_iter().map(|item| Value::from([member.clone(), item])));
    }
    Ok(pairs)
}

fn list_at(member: &Value, path: &[Value], skip_missing: bool) -> Result<Vec<Value>> {
    let mut value = member.clone().defined()?;
    for key in path {
        value = match item_of(&value, key) {
            Some(inner) => inner.into_owned().defined()?,
            None if !value.is_mapping() => {
                bail!("the key {key:?} should point to a dictionary, got {value:?}")
            }
            None if skip_missing => return Ok(Vec::new()),
            None => bail!("could not find {key:?} key in iterated item {value:?}"),
        };
    }
    match value {
        Value::List(items) => Ok(items),
        other => bail!("the key {:?} should point to a list, got {other:?}", path.last().unwrap_or(&other)),
    }
}

/// A list's items, or a dictionary's values.
fn members(data: Value) -> Result<Vec<Value>> {
    if data.is_mapping() {
        return Ok(data.into_map()?.into_iter().map(|(_, member)| member).collect());
    }
    data.into_list()
}

fn as_key(key: Value) -> Result<Value> {
    match key {
        Value::List(_) | Value::Map(_) | Value::Lazy(_) => bail!("a {} can't be a key", key.type_name()),
        scalar => scalar.defined(),
    }
}
