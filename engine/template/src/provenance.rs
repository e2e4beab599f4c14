//! What Python knows of a value beyond its contents, for the filters that ask.

use std::sync::Arc;

use drover_value::{Map, Shape, Text, Value};
use indexmap::IndexMap;

use crate::arguments::Arguments;
use crate::depth::deeper;
use crate::marker::{Result, fail};
use crate::object::Object;

#[derive(Default)]
struct Survey {
    path: Vec<Value>,
    /// The paths to each list and dict, by its address, which holding it keeps from being used again.
    places: IndexMap<usize, (Object, Vec<Value>)>,
    vaults: Vec<Value>,
}

/// The keyword `provenance`, as `docs/manifest.md` describes it.
pub fn describe(input: &Object) -> Result<Map> {
    let mut survey = Survey::default();
    survey.visit(input)?;
    let repeats = survey.places.into_values().map(|(_, paths)| paths).filter(|paths| paths.len() > 1);
    let range = match input {
        Object::Range(range) => Value::from_iter([range.start, range.stop, range.step]),
        _ => Value::Null,
    };
    Ok(Map::new()
        .with("range", range)
        .with("repeats", Value::from_iter(repeats))
        .with("vaults", survey.vaults))
}

impl Survey {
    fn visit(&mut self, object: &Object) -> Result<()> {
        if let Some(vault) = ciphertext(object) {
            self.vaults.push(vec![self.path.clone().into(), Value::from(vault)].into());
        }
        let (identity, members) = match object {
            Object::Dict(dict) => {
                let entries = dict.keys().into_iter().filter_map(|key| Some((dict.get(&key)?, key)));
                (dict.identity(), entries.collect())
            }
            Object::List(list) => (list.identity(), Vec::from_iter(list.iter().zip((0..).map(Value::Int)))),
            Object::Tuple(tuple) => (None, tuple.items.iter().cloned().zip((0..).map(Value::Int)).collect()),
            _ => return Ok(()),
        };
        if let Some(identity) = identity {
            let (_, paths) = self.places.entry(identity).or_insert_with(|| (object.clone(), Vec::new()));
            paths.push(self.path.clone().into());
        }
        deeper(self.path.len())?;
        for (member, key) in members {
            self.path.push(key);
            self.visit(&member)?;
            self.path.pop();
        }
        Ok(())
    }
}

fn ciphertext(object: &Object) -> Option<Arc<str>> {
    match object {
        Object::Str(text) => text.ciphertext().cloned(),
        Object::Marker(marker) => marker.ciphertext(),
        _ => None,
    }
}

pub fn shaped(result: &Value, shape: Shape) -> Object {
    let read = |value| Object::read(value, None);
    match (shape, result.as_list()) {
        (Shape::Tuple, Some(items)) => Object::tuple(items.iter().map(read)),
        (Shape::Tuples, Some(items)) => items.iter().map(|item| shaped(item, Shape::Tuple)).collect(),
        (Shape::Vaulted, Some([Value::Str(text), Value::Str(vault)])) => {
            Object::Str(Text::wrapped(text, vault))
        }
        _ => read(result),
    }
}

/// The test `ansible._protomatter.tagged_with`.
pub fn is_tagged(input: Object, arguments: Arguments) -> Result<Object> {
    let origin = input.as_text().and_then(Text::origin);
    match arguments.one("tag_name")?.text()?.as_str() {
        "VaultedValue" => Ok(ciphertext(&input).is_some().into()),
        "TrustedAsTemplate" => Ok(origin.is_some().into()),
        other => fail!("drover doesn't keep the tag '{other}'"),
    }
}
