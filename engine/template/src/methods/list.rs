//! The methods of lists, and those that tuples and ranges share with them.

use super::Methods;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::{List, Object, Range, Slot, check_count, sorted};

pub const METHODS: Methods<List> = &[
    ("append", |list, arguments| {
        arguments.one("object").map(|item| change(list, |slots| slots.push(Slot::Ready(item))))
    }),
    ("extend", extend),
    ("insert", insert),
    ("pop", pop),
    ("remove", remove),
    ("sort", sort),
    ("reverse", |list, arguments| arguments.none().map(|()| change(list, |slots| slots.reverse()))),
    ("clear", |list, arguments| arguments.none().map(|()| change(list, Vec::clear))),
    ("copy", |list, arguments| arguments.none().map(|()| List::new(list.slots()).into())),
];

pub const SEQUENCE: Methods<Object> = &[("index", index), ("count", count)];

fn change<T>(list: &List, edit: impl FnOnce(&mut Vec<Slot>) -> T) -> Object {
    list.edit(edit);
    Object::None
}

fn extend(list: &List, arguments: Arguments) -> Result<Object> {
    let more = match arguments.one("iterable")? {
        Object::List(other) => other.slots(),
        other => other.items()?.into_iter().map(Slot::Ready).collect(),
    };
    check_count(list.len() + more.len())?;
    Ok(change(list, |slots| slots.extend(more)))
}

fn insert(list: &List, arguments: Arguments) -> Result<Object> {
    let [index, item] = arguments.bind(["index", "object"])?;
    let index = Range::slice(list.len(), Some(index.required()?.index()?), None, None)?.start as usize;
    let item = Slot::Ready(item.required()?);
    Ok(change(list, |slots| slots.insert(index, item)))
}

fn pop(list: &List, arguments: Arguments) -> Result<Object> {
    let [index] = arguments.bind(["index"])?;
    let (index, length) = (index.integer()?.unwrap_or(-1), list.len() as i64);
    if !(-length..length).contains(&index) {
        fail!("index {index} is out of range for a list of {length}");
    }
    Ok(list.edit(|slots| slots.remove(index.rem_euclid(length) as usize)).into_object())
}

fn remove(list: &List, arguments: Arguments) -> Result<Object> {
    let item = arguments.one("value")?;
    let index = item.position_in(list.iter())?.ok_or_else(|| absent(&item))?;
    Ok(change(list, |slots| slots.remove(index)))
}

fn sort(list: &List, arguments: Arguments) -> Result<Object> {
    if !arguments.positional.is_empty() {
        fail!("takes no positional arguments");
    }
    let [reverse] = arguments.bind(["reverse"])?;
    let keyed = list.iter().map(|item| (item.clone(), Slot::Ready(item)));
    let ordered = sorted(keyed.collect(), reverse.flag(false)?)?;
    Ok(change(list, |slots| *slots = ordered))
}

fn index(sequence: &Object, arguments: Arguments) -> Result<Object> {
    let [item, start, stop] = arguments.bind(["value", "start", "stop"])?;
    let (item, range) =
        (item.required()?, Range::slice(sequence.length()?, start.integer()?, stop.integer()?, None)?);
    let found = item.position_in(range.iter().filter_map(|index| sequence.at(index.into())))?;
    Ok((range.start as usize + found.ok_or_else(|| absent(&item))?).into())
}

fn count(sequence: &Object, arguments: Arguments) -> Result<Object> {
    let sought = arguments.one("value")?;
    sequence
        .items()?
        .iter()
        .map(|item| item.equals(&sought).map(usize::from))
        .sum::<Result<usize>>()
        .map(Object::from)
}

fn absent(item: &Object) -> Marker {
    item.repr().map_or_else(|marker| marker, |item| Marker::error(format!("{item} is not in list")))
}
