use std::cmp::Ordering;

use drover_sdk::{Map, Result, Value, bail, error};
use jmespath::ast::Ast;

use super::{evaluate, is_number};

pub fn call(name: &str, arguments: &[Ast], current: &Value) -> Result<Value> {
    let list = |tree: &Ast| evaluate(tree, current)?.into_list();
    let each =
        |key: &Ast, items: &[Value]| items.iter().map(|item| evaluate(key, item)).collect::<Result<Vec<_>>>();
    match (name, arguments) {
        ("map", [Ast::Expref { ast, .. }, items]) => each(ast, &list(items)?).map(Value::from),
        ("sort_by" | "max_by" | "min_by", [items, Ast::Expref { ast, .. }]) => {
            let items = list(items)?;
            order(name, each(ast, &items)?, items)
        }
        _ => {
            let argument = |tree| {
                evaluate(tree, current).and_then(|value| {
                    if value.is_mapping() { value.into_map().map(Value::from) } else { Ok(value) }
                })
            };
            apply(name, &arguments.iter().map(argument).collect::<Result<Vec<_>>>()?)
        }
    }
}

fn apply(name: &str, arguments: &[Value]) -> Result<Value> {
    use Value::{Float, Int, List, Str};
    Ok(match (name, arguments) {
        ("abs", [Int(number)]) => number.unsigned_abs().into(),
        ("abs", [Float(number)]) => number.abs().into(),
        ("ceil" | "floor", [whole @ Int(_)]) => whole.clone(),
        ("ceil" | "floor", [Float(number)]) => {
            let rounded = if name == "ceil" { number.ceil() } else { number.floor() };
            Value::parse_integer(&format!("{rounded:.0}")).ok_or_else(|| error!("{number} is no integer"))?
        }
        ("avg", [List(items)]) if items.is_empty() => Value::Null,
        ("avg", [List(items)]) => (sum(items)?.as_float().unwrap_or_default() / items.len() as f64).into(),
        ("sum", [List(items)]) => sum(items)?,
        ("contains", [List(items), wanted]) => items.contains(wanted).into(),
        ("contains", [Str(text), Str(wanted)]) => text.contains(wanted).into(),
        ("starts_with", [Str(text), Str(start)]) => text.starts_with(start).into(),
        ("ends_with", [Str(text), Str(end)]) => text.ends_with(end).into(),
        ("join", [Str(glue), items @ List(_)]) => {
            drover_sdk::from_value::<Vec<String>>(items.clone())?.join(glue).into()
        }
        ("keys", [Value::Map(map)]) => map.keys().collect(),
        ("values", [Value::Map(map)]) => map.values().collect(),
        ("length", [value @ (Str(_) | List(_) | Value::Map(_))]) => value.clone().into_items()?.len().into(),
        ("max" | "min" | "sort", [List(items)]) => order(name, items.clone(), items.clone())?,
        ("merge", [_, ..]) => {
            let maps = arguments.iter().cloned().map(Value::into_map).collect::<Result<Vec<_>>>()?;
            Map::from_iter(maps.into_iter().flatten()).into()
        }
        ("not_null", [_, ..]) => arguments.iter().find(|value| !value.is_null()).into(),
        ("reverse", [Str(text)]) => String::from_iter(text.chars().rev()).into(),
        ("reverse", [List(items)]) => items.iter().rev().collect(),
        ("to_array", [list @ List(_)]) | ("to_string", [list @ Str(_)]) => list.clone(),
        ("to_array", [other]) => [other].into(),
        ("to_number", [Str(text)]) => {
            Value::parse_integer(text.trim()).or_else(|| text.trim().parse().ok().map(Float)).into()
        }
        ("to_number", [other]) => is_number(other).then_some(other).into(),
        ("to_string", [other]) => compact(&other.clone().resolve()?).into(),
        ("type", [value]) => type_name(value).into(),
        _ => {
            let types = Vec::from_iter(arguments.iter().map(type_name)).join(", ");
            bail!("there is no function {name}({types})")
        }
    })
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Str(_) => "string",
        Value::Bool(_) => "boolean",
        Value::List(_) => "array",
        _ if value.is_mapping() => "object",
        _ if is_number(value) => "number",
        _ => "null",
    }
}

fn sum(items: &[Value]) -> Result<Value> {
    if let Some(other) = items.iter().find(|item| !is_number(item)) {
        return Err(other.unexpected("a number"));
    } else if items.iter().all(|item| item.as_int().is_some()) {
        let total = items.iter().try_fold(0i128, |total, item| total.checked_add(item.as_int()?));
        return total.map(Value::Int).ok_or_else(|| error!("the sum is too large"));
    }
    // Python adds what each step rounds away at the end.
    let (total, lost) =
        items.iter().filter_map(Value::as_float).fold((0.0, 0.0), |(a, lost): (f64, f64), b| {
            (a + b, lost + if a.abs() >= b.abs() { (a - (a + b)) + b } else { (b - (a + b)) + a })
        });
    Ok((total + lost).into())
}

fn order(function: &str, keys: Vec<Value>, items: Vec<Value>) -> Result<Value> {
    if !keys.iter().all(is_number) && !keys.iter().all(|key| key.as_str().is_some()) {
        bail!("{function}() needs numbers alone, or strings alone");
    }
    let by_key = |a: &(Value, Value), b: &(Value, Value)| a.0.compare(&b.0).unwrap_or(Ordering::Equal);
    let mut keyed = Vec::from_iter(keys.into_iter().zip(items));
    Ok(match function.trim_end_matches("_by") {
        "min" => keyed.into_iter().min_by(by_key).map(|(_, item)| item).into(),
        "max" => keyed.into_iter().rev().max_by(by_key).map(|(_, item)| item).into(),
        _ => {
            keyed.sort_by(by_key);
            keyed.into_iter().map(|(_, item)| item).collect()
        }
    })
}

/// JSON in ASCII, with no spaces.
fn compact(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(compact)).join(",")),
        Value::Map(map) => {
            let name = |key: &Value| compact(&key.as_str().map_or_else(|| compact(key), String::from).into());
            let entries = map.iter().map(|(key, value)| format!("{}:{}", name(key), compact(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(","))
        }
        _ if is_number(value) => value.to_string(),
        _ => {
            let escape = |unit: u16| {
                u8::try_from(unit)
                    .ok()
                    .filter(u8::is_ascii)
                    .map_or_else(|| format!("\\u{unit:04x}"), |byte| char::from(byte).into())
            };
            serde_json::Value::from(value.to_string()).to_string().encode_utf16().map(escape).collect()
        }
    }
}
