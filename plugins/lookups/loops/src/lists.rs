use drover_sdk::{Result, Value, bail, map, random};

use crate::MOST_ITEMS;

pub fn list(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    Ok(terms)
}

pub fn items(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    flatten(terms).into_iter().map(Value::defined).collect()
}

pub fn indexed_items(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    Ok(items(terms, ())?.into_iter().enumerate().map(|(index, item)| [index.into(), item].into()).collect())
}

pub fn dict(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let mut entries = Vec::new();
    for term in terms {
        if !term.is_mapping() {
            bail!("the 'dict' lookup plugin expects a dictionary, got {term:?}");
        }
        for (key, value) in term.into_map()? {
            entries.push(map! { "key" => key, "value" => value.defined()? }.into());
        }
    }
    Ok(entries)
}

pub fn nested(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let lists = lists_of(terms, "nested")?;
    if lists.iter().map(Vec::len).fold(1, usize::saturating_mul) > MOST_ITEMS {
        bail!("the result would have more than {MOST_ITEMS} items");
    }
    let mut rows = vec![Vec::new()];
    for list in lists {
        let extended = |row: &Vec<Value>, item: &Value| [row.clone(), flatten(vec![item.clone()])].concat();
        rows = rows.iter().flat_map(|row| list.iter().map(|item| extended(row, item))).collect();
    }
    Ok(rows.into_iter().map(|row| Value::List(flatten(row))).collect())
}

pub fn together(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let lists = lists_of(terms, "together")?;
    let row = |at| flatten(lists.iter().map(|list| list.get(at).cloned().unwrap_or_default()).collect());
    Ok((0..lists.iter().map(Vec::len).max().unwrap_or(0)).map(row).map(Value::List).collect())
}

pub fn random_choice(mut terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let chosen = u64::from_le_bytes(random::bytes()).checked_rem(terms.len() as u64);
    Ok(chosen.map(|at| terms.swap_remove(at as usize)).into_iter().collect())
}

fn lists_of(terms: Vec<Value>, lookup: &str) -> Result<Vec<Vec<Value>>> {
    if terms.is_empty() {
        bail!("with_{lookup} requires at least one element in each list");
    }
    terms.into_iter().map(Value::into_items).collect()
}

/// By one level.
fn flatten(values: Vec<Value>) -> Vec<Value> {
    let mut flat = Vec::with_capacity(values.len());
    for value in values {
        match value {
            Value::List(items) => flat.extend(items),
            single => flat.push(single),
        }
    }
    flat
}
