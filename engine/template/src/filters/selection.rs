//! `map`, `select` and their kin. An item that is a marker goes on to the filter or test.

use crate::arguments::Arguments;
use crate::callables::Named;
use crate::marker::{Result, fail};
use crate::object::Object;
use crate::{Callable, Scope};

/// An `attribute` argument, such as `'groups.0'`. Without one, the path leads to the item itself.
#[derive(Default)]
pub struct Path(Vec<Object>);

impl Path {
    pub fn new(attribute: Option<Object>) -> Self {
        let step = |step: &str| match step.parse::<usize>() {
            Ok(index) if !step.starts_with('+') => index.into(),
            _ => Object::from(step),
        };
        match attribute.as_ref().and_then(Object::as_text) {
            Some(text) => Self(text.split('.').map(step).collect()),
            None => Self(attribute.into_iter().collect()),
        }
    }

    pub fn follow(&self, item: &Object) -> Result<Object> {
        self.follow_or(item, None)
    }

    pub fn follow_or(&self, item: &Object, default: Option<&Object>) -> Result<Object> {
        self.0.iter().try_fold(item.clone(), |item, step| match (item.item(step)?, default) {
            (Object::Marker(marker), Some(default)) if marker.is_undefined() => Ok(default.clone()),
            (found, _) => Ok(found),
        })
    }
}

pub fn attr(input: Object, arguments: Arguments) -> Result<Object> {
    let name = arguments.one("name")?;
    Ok(input.own_attribute(name.text()?).unwrap_or_else(|| input.missing(name)))
}

/// These filters take anything false, such as `None`, for an empty list.
fn items(input: &Object) -> Result<Vec<Object>> {
    if input.is_true()? { input.items() } else { Ok(Vec::new()) }
}

pub fn map(scope: &Scope, input: Object, mut arguments: Arguments) -> Result<Object> {
    let items = items(&input)?;
    if let Some(name) = arguments.take_first() {
        let filter = Named::new(Callable::Filter, name.text()?);
        return Ok(filter.call_each(scope, items, &arguments)?.into_iter().collect());
    }
    let [attribute, default] = arguments.bind(["attribute", "default"])?;
    let (path, default) = (Path::new(Some(attribute.required()?)), default.given());
    items.iter().map(|item| path.follow_or(item, default.as_ref())).collect()
}

pub fn select<const KEEP: bool>(scope: &Scope, input: Object, arguments: Arguments) -> Result<Object> {
    sift(scope, &input, &Path::default(), arguments, KEEP)
}

pub fn select_by_attribute<const KEEP: bool>(
    scope: &Scope,
    input: Object,
    mut arguments: Arguments,
) -> Result<Object> {
    let Some(attribute) = arguments.take_first() else { fail!("Missing parameter for attribute name") };
    sift(scope, &input, &Path::new(Some(attribute)), arguments, KEEP)
}

fn sift(scope: &Scope, input: &Object, path: &Path, mut arguments: Arguments, keep: bool) -> Result<Object> {
    let items = items(input)?;
    let mut verdicts = items.iter().map(|item| path.follow(item)).collect::<Result<_>>()?;
    if let Some(name) = arguments.take_first() {
        verdicts = Named::new(Callable::Test, name.text()?).call_each(scope, verdicts, &arguments)?;
    }
    let kept = items
        .into_iter()
        .zip(verdicts)
        .map(|(item, verdict)| Ok((verdict.is_true()? == keep).then_some(item)));
    kept.filter_map(Result::transpose).collect()
}
