//! JMESPath as Python's library runs it. The `jmespath` crate only parses, since its values lose the order of keys.

mod functions;
mod source;

use drover_sdk::{Map, Result, Value, bail, to_value};
use jmespath::ast::{Ast, Comparator};

pub fn search(data: Value, expression: String) -> Result<Value> {
    evaluate(&jmespath::parse(&source::prepare(&expression)?)?, &data)
}

fn evaluate(tree: &Ast, current: &Value) -> Result<Value> {
    let of = |tree: &Ast| evaluate(tree, current);
    Ok(match tree {
        Ast::Identity { .. } => current.clone(),
        Ast::Literal { value, .. } => to_value(value)?,
        Ast::Field { name, .. } => match current {
            Value::Lazy(mapping) => mapping.get(name),
            other => other.as_map().and_then(|map| map.get(name).cloned()),
        }
        .unwrap_or_default()
        .defined()?,
        Ast::Subexpr { lhs, rhs, .. } => evaluate(rhs, &of(lhs)?)?,
        Ast::Index { idx, .. } => {
            let items = current.as_list().unwrap_or_default();
            let position = i64::from(*idx) + if *idx < 0 { items.len() as i64 } else { 0 };
            usize::try_from(position).ok().and_then(|position| items.get(position)).into()
        }
        Ast::Slice { start, stop, step, .. } => {
            current.as_list().map(|items| slice(items, *start, *stop, *step)).transpose()?.into()
        }
        Ast::Projection { lhs, rhs, .. } => {
            let Value::List(items) = of(lhs)? else { return Ok(Value::Null) };
            let results = items.into_iter().map(|item| evaluate(rhs, &item.defined()?));
            results.filter(|result| !matches!(result, Ok(Value::Null))).collect::<Result<_>>()?
        }
        Ast::ObjectValues { node, .. } => {
            of(node)?.into_map().ok().map(|map| Value::from_iter(map.values())).into()
        }
        Ast::Flatten { node, .. } => {
            let Value::List(items) = of(node)? else { return Ok(Value::Null) };
            items
                .into_iter()
                .flat_map(|item| if let Value::List(inner) = item { inner } else { vec![item] })
                .collect()
        }
        Ast::MultiList { .. } | Ast::MultiHash { .. } if current.is_null() => Value::Null,
        Ast::MultiList { elements, .. } => elements.iter().map(of).collect::<Result<_>>()?,
        Ast::MultiHash { elements, .. } => elements
            .iter()
            .map(|pair| Ok((pair.key.as_str(), of(&pair.value)?)))
            .collect::<Result<Map>>()?
            .into(),
        Ast::Condition { predicate, then, .. } if is_true(&of(predicate)?) => of(then)?,
        Ast::Condition { .. } => Value::Null,
        Ast::Not { node, .. } => (!is_true(&of(node)?)).into(),
        Ast::And { lhs, rhs, .. } | Ast::Or { lhs, rhs, .. } => match of(lhs)? {
            left if is_true(&left) == matches!(tree, Ast::Or { .. }) => left,
            _ => of(rhs)?,
        },
        Ast::Comparison { comparator, lhs, rhs, .. } => compare(comparator, &of(lhs)?, &of(rhs)?)?,
        Ast::Function { name, args, .. } => functions::call(name, args, current)?,
        Ast::Expref { .. } => bail!("an expression with '&' is only for a function that takes one"),
    })
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Huge(_) | Value::Float(_))
}

fn is_true(value: &Value) -> bool {
    is_number(value) || value.is_truthy()
}

fn compare(comparator: &Comparator, left: &Value, right: &Value) -> Result<Value> {
    let is_equal = left == right && left.as_bool().is_some() == right.as_bool().is_some();
    let is_ordered = [left, right].iter().all(|value| is_number(value) || value.as_str().is_some());
    Ok(match comparator {
        Comparator::Equal => is_equal,
        Comparator::NotEqual => !is_equal,
        _ if !is_ordered => return Ok(Value::Null),
        Comparator::LessThan => left.compare(right)?.is_lt(),
        Comparator::LessThanEqual => left.compare(right)?.is_le(),
        Comparator::GreaterThan => left.compare(right)?.is_gt(),
        Comparator::GreaterThanEqual => left.compare(right)?.is_ge(),
    }
    .into())
}

fn slice(items: &[Value], start: Option<i32>, stop: Option<i32>, step: i32) -> Result<Value> {
    let length = items.len() as i64;
    let (lowest, highest) = if step > 0 { (0, length) } else { (-1, length - 1) };
    let place = |bound: i32| (i64::from(bound) + if bound < 0 { length } else { 0 }).clamp(lowest, highest);
    let (start, stop, stride) = (start.map(place), stop.map(place), step.unsigned_abs() as usize);
    let item = |position: i64| &items[position as usize];
    Ok(match step {
        0 => bail!("slice step cannot be zero"),
        1.. => (start.unwrap_or(lowest)..stop.unwrap_or(highest)).step_by(stride).map(item).collect(),
        _ => {
            (stop.unwrap_or(lowest) + 1..=start.unwrap_or(highest)).rev().step_by(stride).map(item).collect()
        }
    })
}
