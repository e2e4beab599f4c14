//! Lists as sets. In Ansible the order of a set of strings changes from run to run, so here it is
//! that of the input. A set of integers has one order, which is kept.

use std::collections::HashSet;

use drover_sdk::{Result, Value};

use crate::integer_set::IntegerSet;

pub fn union(a: Value, b: Value) -> Result<Vec<Value>> {
    operate(a, b, IntegerSet::union, |_, _| true)
}

pub fn intersect(a: Value, b: Value) -> Result<Vec<Value>> {
    operate(a, b, IntegerSet::intersection, |in_a, in_b| in_a && in_b)
}

pub fn difference(a: Value, b: Value) -> Result<Vec<Value>> {
    operate(a, b, IntegerSet::difference, |_, in_b| !in_b)
}

pub fn symmetric_difference(a: Value, b: Value) -> Result<Vec<Value>> {
    operate(a, b, IntegerSet::symmetric_difference, |in_a, in_b| in_a != in_b)
}

pub fn subset(a: Value, b: Value) -> Result<bool> {
    let (a, b) = (items(a)?, items(b)?);
    match a.iter().chain(&b).find(|item| !is_hashable(item)) {
        Some(item) => Err(drover_sdk::error!("unhashable type: '{}'", item.type_name())),
        None => Ok(membership(&a).is_subset(&membership(&b))),
    }
}

pub fn superset(a: Value, b: Value) -> Result<bool> {
    subset(b, a)
}

fn operate(
    a: Value,
    b: Value,
    on_integers: fn(&IntegerSet, &IntegerSet) -> IntegerSet,
    keeps: fn(bool, bool) -> bool,
) -> Result<Vec<Value>> {
    let (a, b) = (items(a)?, items(b)?);
    if let (Some(a), Some(b)) = (IntegerSet::of(&a), IntegerSet::of(&b)) {
        return Ok(on_integers(&a, &b).iter().map(Value::from).collect());
    }
    let (in_a, in_b, mut seen) = (membership(&a), membership(&b), HashSet::new());
    let kept = a.iter().chain(&b).filter(|item| keeps(in_a.contains(item), in_b.contains(item)));
    Ok(kept.filter(|item| seen.insert(*item)).cloned().collect())
}

/// What `for` visits, none of it undefined.
pub fn items(iterable: Value) -> Result<Vec<Value>> {
    iterable.into_items()?.into_iter().map(Value::defined).collect()
}

pub fn membership(items: &[Value]) -> HashSet<&Value> {
    items.iter().collect()
}

/// The first item for each key.
pub fn distinct_by(keys: &[Value], mut items: Vec<Value>) -> Vec<Value> {
    let (mut keys, mut seen) = (keys.iter(), HashSet::new());
    items.retain(|_| keys.next().is_some_and(|key| seen.insert(key)));
    items
}

pub fn is_hashable(value: &Value) -> bool {
    !matches!(value, Value::List(_) | Value::Map(_) | Value::Lazy(_))
}
