//! Python's equality and order.

use std::cmp::Ordering;

use super::{Number, Object};
use crate::depth::deeper;
use crate::marker::{Marker, Result};

#[derive(Clone, Copy)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "in", "not in"][self as usize]
    }

    pub fn apply(self, left: &Object, right: &Object) -> Result<bool> {
        let ordered =
            |holds: fn(Ordering) -> bool| Ok(order(left, right, self.symbol(), 0)?.is_some_and(holds));
        match self {
            Self::Equal => left.equals(right),
            Self::Unequal => Ok(!left.equals(right)?),
            Self::Less => ordered(Ordering::is_lt),
            Self::AtMost => ordered(Ordering::is_le),
            Self::Greater => ordered(Ordering::is_gt),
            Self::AtLeast => ordered(Ordering::is_ge),
            Self::In => right.contains(left),
            Self::NotIn => Ok(!right.contains(left)?),
        }
    }
}

impl Object {
    pub fn equals(&self, other: &Self) -> Result<bool> {
        equal(self, other, 0)
    }
}

fn equal(left: &Object, right: &Object, depth: usize) -> Result<bool> {
    use Object::*;
    Ok(match (left, right) {
        (Marker(marker), _) | (_, Marker(marker)) => return Err(marker.clone()),
        (Str(left) | Markup(left), Str(right) | Markup(right)) => left == right,
        (None, None) | (Omit, Omit) | (Blank, Blank) => true,
        (List(_), List(_)) | (Tuple(_), Tuple(_)) | (Range(_), Range(_)) => {
            left.length()? == right.length()? && first_difference(left, right, deeper(depth)?)?.is_none()
        }
        (Dict(_) | Mapping(_), Dict(_) | Mapping(_)) => equal_mappings(left, right, deeper(depth)?)?,
        (Helper(left), Helper(right)) => std::rc::Rc::ptr_eq(left, right),
        _ => order_scalars(left, right).flatten() == Some(Ordering::Equal),
    })
}

fn equal_mappings(left: &Object, right: &Object, depth: usize) -> Result<bool> {
    if left.length()? != right.length()? {
        return Ok(false);
    }
    for key in left.keys().unwrap_or_default() {
        let Some((ours, theirs)) = left.entry(&key).zip(right.entry(&key)) else { return Ok(false) };
        if !equal(&ours, &theirs, depth)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn first_difference(left: &Object, right: &Object, depth: usize) -> Result<Option<(Object, Object)>> {
    for (ours, theirs) in (0..).map_while(|index| left.at(index).zip(right.at(index))) {
        if !equal(&ours, &theirs, depth)? {
            return Ok(Some((ours, theirs)));
        }
    }
    Ok(None)
}

/// Nothing if either is NaN.
fn order(left: &Object, right: &Object, symbol: &str, depth: usize) -> Result<Option<Ordering>> {
    match (left, right) {
        (Object::Marker(marker), _) | (_, Object::Marker(marker)) => Err(marker.clone()),
        (Object::List(_), Object::List(_)) | (Object::Tuple(_), Object::Tuple(_)) => {
            match first_difference(left, right, deeper(depth)?)? {
                Some((ours, theirs)) => order(&ours, &theirs, symbol, deeper(depth)?),
                None => Ok(Some(left.length()?.cmp(&right.length()?))),
            }
        }
        _ => order_scalars(left, right).ok_or_else(|| {
            let (left, right) = (left.type_name(), right.type_name());
            Marker::error(format!("'{symbol}' not supported between instances of '{left}' and '{right}'"))
        }),
    }
}

/// Nothing if the two can't be compared at all.
fn order_scalars(left: &Object, right: &Object) -> Option<Option<Ordering>> {
    use Object::*;
    Some(match (left, right) {
        (Str(left) | Markup(left), Str(right) | Markup(right)) => Some(left.as_str().cmp(right)),
        (Bytes(left), Bytes(right)) => Some(left.cmp(right)),
        (Duration(left), Duration(right)) => Some(left.0.cmp(&right.0)),
        (Moment(left), Moment(right)) => Some(left.since(right)?.cmp(&0)),
        (Huge(left), _) => super::huge::order(left, right)?,
        (_, Huge(right)) => super::huge::order(right, left)?.map(Ordering::reverse),
        _ => order_numbers(left.number()?, right.number()?),
    })
}

fn order_numbers(left: Number, right: Number) -> Option<Ordering> {
    match (left, right) {
        (Number::Int(left), Number::Int(right)) => Some(left.cmp(&right)),
        // Two large numbers may differ although they round to one float.
        (Number::Int(whole), Number::Float(float)) if whole as f64 == float => {
            Some(whole.cmp(&(float as i128)))
        }
        (Number::Float(_), Number::Int(_)) => order_numbers(right, left).map(Ordering::reverse),
        _ => left.float().partial_cmp(&right.float()),
    }
}

/// Sorts items by their keys, and keeps equal ones in order even in reverse.
pub fn sorted<T>(keyed: Vec<(Object, T)>, reverse: bool) -> Result<Vec<T>> {
    let before = |left: &Object, right: &Object| {
        if reverse { Comparison::Less.apply(right, left) } else { Comparison::Less.apply(left, right) }
    };
    Ok(merge_sort(keyed, &before)?.into_iter().map(|(_, item)| item).collect())
}

/// The standard sort can't stop at an error, and may panic on an order that isn't total.
fn merge_sort<T>(
    mut keyed: Vec<(Object, T)>,
    before: &impl Fn(&Object, &Object) -> Result<bool>,
) -> Result<Vec<(Object, T)>> {
    if keyed.len() < 2 {
        return Ok(keyed);
    }
    let mut merged = Vec::with_capacity(keyed.len());
    let mut right = merge_sort(keyed.split_off(keyed.len() / 2), before)?.into_iter().peekable();
    let mut left = merge_sort(keyed, before)?.into_iter().peekable();
    while let (Some((ours, _)), Some((theirs, _))) = (left.peek(), right.peek()) {
        merged.extend(if before(theirs, ours)? { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}
