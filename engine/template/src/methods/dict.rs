//! The methods of dicts, and those that `hostvars` shares with them.

use super::Methods;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::{Dict, Object, Slot};

/// Ansible turns Python's views into lists.
pub const MAPPING: Methods<Object> = &[
    ("get", get),
    ("items", |mapping, arguments| arguments.none().and_then(|()| pairs(mapping))),
    ("keys", |mapping, arguments| arguments.none().and_then(|()| Ok(mapping.items()?.into_iter().collect()))),
    ("values", |mapping, arguments| {
        arguments.none()?;
        Ok(mapping.entries()?.into_iter().map(|(_, value)| value).collect())
    }),
];

pub const METHODS: Methods<Dict> = &[
    ("update", |dict, arguments| update(dict, arguments).map(|()| Object::None)),
    ("setdefault", set_default),
    ("pop", pop),
    ("popitem", pop_item),
    ("copy", |dict, arguments| arguments.none().map(|()| Dict::new(dict.slots()).into())),
    ("clear", |dict, arguments| {
        arguments.none().map(|()| dict.edit(|slots| slots.clear())).and(Ok(Object::None))
    }),
    ("fromkeys", |_, arguments| from_keys(arguments)),
];

pub fn pairs(mapping: &Object) -> Result<Object> {
    Ok(mapping.entries()?.into_iter().map(|(key, value)| Object::tuple([key, value])).collect())
}

fn get(mapping: &Object, arguments: Arguments) -> Result<Object> {
    let [key, default] = arguments.bind(["key", "default"])?;
    Ok(mapping.entry(&key.required()?.key()?).or(default.value).unwrap_or(Object::None))
}

pub fn update(dict: &Dict, arguments: Arguments) -> Result<()> {
    match &arguments.positional[..] {
        [] => {}
        [Object::Dict(other)] => {
            let more = other.slots();
            dict.edit(|slots| slots.extend(more));
        }
        [other] if other.is_mapping() => insert_pairs(dict, &pairs(other)?)?,
        [other] => insert_pairs(dict, other)?,
        more => fail!("expected at most 1 argument, got {}", more.len()),
    }
    arguments.keywords.into_iter().for_each(|(name, value)| dict.insert(name.into(), value));
    Ok(())
}

fn insert_pairs(dict: &Dict, pairs: &Object) -> Result<()> {
    for (index, pair) in pairs.items()?.iter().enumerate() {
        match <[Object; 2]>::try_from(pair.items()?) {
            Ok([key, value]) => dict.insert(key.key()?, value),
            Err(items) => {
                fail!("dictionary update sequence element #{index} has length {}; 2 is required", items.len())
            }
        }
    }
    Ok(())
}

fn set_default(dict: &Dict, arguments: Arguments) -> Result<Object> {
    let [key, default] = arguments.bind(["key", "default"])?;
    let key = key.required()?.key()?;
    Ok(dict.get(&key).unwrap_or_else(|| {
        let default = default.value.unwrap_or(Object::None);
        dict.insert(key, default.clone());
        default
    }))
}

fn pop(dict: &Dict, arguments: Arguments) -> Result<Object> {
    let [key, default] = arguments.bind(["key", "default"])?;
    let key = key.required()?.key()?;
    let removed = dict.edit(|slots| slots.shift_remove(&key)).map(Slot::into_object);
    removed.or(default.value).ok_or_else(|| Marker::error(format!("there is no key {key:?}")))
}

fn pop_item(dict: &Dict, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    let Some((key, slot)) = dict.edit(|slots| slots.pop()) else { fail!("dictionary is empty") };
    Ok(Object::tuple([Object::from_key(&key), slot.into_object()]))
}

fn from_keys(arguments: Arguments) -> Result<Object> {
    let [keys, value] = arguments.bind(["iterable", "value"])?;
    let value = value.value.unwrap_or(Object::None);
    keys.required()?
        .items()?
        .iter()
        .map(|key| Ok((key.key()?, value.clone())))
        .collect::<Result<Dict>>()
        .map(Object::Dict)
}
