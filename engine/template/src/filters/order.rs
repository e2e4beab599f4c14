//! The filters that compare items. They ignore the case of text unless told not to.

use std::rc::Rc;

use super::selection::Path;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::{Comparison, Object, Tuple, sorted};

fn key(value: Object, case_sensitive: bool) -> Result<Object> {
    match value.as_text() {
        Some(text) if !case_sensitive => Ok(text.to_lowercase().into()),
        _ => value.defined(),
    }
}

pub fn sort(input: Object, arguments: Arguments) -> Result<Object> {
    let [reverse, case_sensitive, attribute] = arguments.bind(["reverse", "case_sensitive", "attribute"])?;
    let case_sensitive = case_sensitive.flag(false)?;
    let paths: Vec<_> = match attribute.given() {
        Some(Object::Str(text)) => text.split(',').map(|path| Path::new(Some(path.into()))).collect(),
        other => vec![Path::new(other)],
    };
    // In a tuple, keys that are equal need have no order.
    let keyed = |item: Object| {
        let keys = paths.iter().map(|path| key(path.follow(&item)?, case_sensitive));
        Ok((Object::tuple(keys.collect::<Result<Vec<_>>>()?), item))
    };
    let keyed = input.items()?.into_iter().map(keyed).collect::<Result<_>>()?;
    Ok(sorted(keyed, reverse.flag(false)?)?.into_iter().collect())
}

pub fn dictsort(input: Object, arguments: Arguments) -> Result<Object> {
    let [case_sensitive, by, reverse] = arguments.bind(["case_sensitive", "by", "reverse"])?;
    let case_sensitive = case_sensitive.flag(false)?;
    let position = match by.text()?.as_deref() {
        None | Some("key") => 0,
        Some("value") => 1,
        Some(_) => fail!("You can only sort by either 'key' or 'value'"),
    };
    let keyed = |pair: [Object; 2]| Ok((key(pair[position].clone(), case_sensitive)?, Object::tuple(pair)));
    let keyed = input.entries()?.into_iter().map(|entry| keyed(entry.into())).collect::<Result<_>>()?;
    Ok(sorted(keyed, reverse.flag(false)?)?.into_iter().collect())
}

pub fn extreme(input: &Object, arguments: Arguments, beats: Comparison) -> Result<Object> {
    let [case_sensitive, attribute] = arguments.bind(["case_sensitive", "attribute"])?;
    let (case_sensitive, path) = (case_sensitive.flag(false)?, Path::new(attribute.given()));
    let mut best: Option<(Object, Object)> = None;
    for item in input.items()? {
        let key = key(path.follow(&item)?, case_sensitive)?;
        if best.as_ref().map_or(Ok(true), |(best, _)| beats.apply(&key, best))? {
            best = Some((key, item));
        }
    }
    best.map(|(_, item)| item).ok_or_else(|| Marker::undefined("No aggregated item, sequence was empty."))
}

pub fn group_by(input: Object, arguments: Arguments) -> Result<Object> {
    let [attribute, default, case_sensitive] = arguments.bind(["attribute", "default", "case_sensitive"])?;
    let (path, default, case_sensitive) =
        (Path::new(Some(attribute.required()?)), default.given(), case_sensitive.flag(false)?);
    let keyed = |item: Object| {
        let grouper = path.follow_or(&item, default.as_ref())?;
        let key = key(grouper.clone(), case_sensitive)?;
        Ok((key.clone(), (key, grouper, item)))
    };
    let mut groups: Vec<(Object, Object, Vec<Object>)> = Vec::new();
    for (key, grouper, item) in sorted(input.items()?.into_iter().map(keyed).collect::<Result<_>>()?, false)?
    {
        match groups.last_mut() {
            Some((last, _, members)) if last.equals(&key)? => members.push(item),
            _ => groups.push((key, grouper, vec![item])),
        }
    }
    let pair = |(_, grouper, members): (_, _, Vec<_>)| Tuple {
        items: vec![grouper, members.into_iter().collect()],
        fields: &["grouper", "list"],
    };
    Ok(groups.into_iter().map(|group| Object::Tuple(Rc::new(pair(group)))).collect())
}
