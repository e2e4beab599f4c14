use drover_sdk::{Provenance, Result, Value, bail, error};

use crate::generator::Generator;

pub fn random(
    end: Value,
    start: Option<i128>,
    step: Option<i128>,
    seed: Value,
    provenance: Provenance,
) -> Result<Value> {
    let mut generator = Generator::new(&seed)?;
    let (start, step) = (start.unwrap_or(0), step.filter(|step| *step != 0));
    let end = if provenance.range.is_some() { Value::Null } else { end.defined()? };
    if let Some(end) = end.as_int() {
        return from_range(&mut generator, [start, end, step.unwrap_or(1)]);
    }
    if start != 0 || step.is_some() {
        bail!("start and step can only be used with integer values");
    }
    if let Some(range) = provenance.range {
        return from_range(&mut generator, range);
    }
    let mut items = items(end).map_err(|_| error!("random can only be used on sequences and integers"))?;
    if items.is_empty() {
        bail!("Cannot choose from an empty sequence");
    }
    Ok(items.swap_remove(generator.position(items.len())))
}

fn from_range(generator: &mut Generator, [start, end, step]: [i128; 3]) -> Result<Value> {
    let is_empty = if step > 0 { end <= start } else { end >= start };
    if is_empty {
        bail!("empty range in randrange({start}, {end})");
    }
    let steps = generator.below(end.abs_diff(start).div_ceil(step.unsigned_abs()));
    Ok(Value::Int(start.wrapping_add(step.wrapping_mul(steps as i128))))
}

/// What has no items comes back as it is.
pub fn shuffle(list: Value, seed: Value) -> Result<Value> {
    let mut generator = Generator::new(&if seed.is_truthy() { seed } else { Value::Null })?;
    let mut items = match list.resolve()? {
        Value::Map(map) => map.into_iter().map(|(key, _)| key).collect(),
        other => match items(other) {
            Ok(items) => items,
            Err(single) => return Ok(single),
        },
    };
    for last in (1..items.len()).rev() {
        items.swap(last, generator.position(last + 1));
    }
    Ok(items.into())
}

fn items(value: Value) -> Result<Vec<Value>, Value> {
    match value {
        Value::List(items) => Ok(items),
        Value::Str(text) => Ok(text.chars().map(|letter| letter.to_string().into()).collect()),
        other => Err(other),
    }
}
