//! Checks on the values that a guest hands over.

use drover_value::cbor::Exchange;
use drover_value::{Diagnostic, MAX_DEPTH, Map, Result, Value};

use crate::limits;

/// Without an exchange, markers and handles are refused.
pub fn decode(bytes: &[u8], exchange: Option<&Exchange>) -> Result<Value> {
    if has_too_many_items(bytes) {
        return Err(too_many_items());
    }
    let value = match exchange {
        Some(exchange) => exchange.decode(bytes),
        None => drover_value::cbor::decode(bytes),
    };
    value.map_err(Diagnostic::new)
}

fn has_too_many_items(bytes: &[u8]) -> bool {
    bytes.len() > limits::VALUE_ITEMS
        && minicbor::Decoder::new(bytes).tokens().map_while(Result::ok).nth(limits::VALUE_ITEMS).is_some()
}

fn too_many_items() -> Diagnostic {
    Diagnostic::new(format!("a value has more than {} items", limits::VALUE_ITEMS))
}

pub fn wrong_type(what: &str, expected: &str, found: &Value) -> Diagnostic {
    Diagnostic::new(format!("{what} must be a {expected}, not {}", found.type_name()))
}

/// The map as data alone: lazy mappings worked out, `omit` left out, and no text trusted. A marker
/// anywhere in it is the error.
pub fn plain_map(map: &Map) -> Result<Map> {
    Flattening { items_left: limits::VALUE_ITEMS }.map(map, 0)
}

/// Items are counted again here, since a few bytes of handle can stand for all of `hostvars`.
struct Flattening {
    items_left: usize,
}

impl Flattening {
    fn map(&mut self, map: &Map, depth: usize) -> Result<Map> {
        let entries = map.iter().filter(|(key, value)| is_kept(key) && is_kept(value));
        entries.map(|(key, value)| Ok((self.value(key, depth + 1)?, self.value(value, depth + 1)?))).collect()
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<Value> {
        self.items_left = self.items_left.checked_sub(1).ok_or_else(too_many_items)?;
        if depth > MAX_DEPTH {
            return Err(Diagnostic::new(format!("a value nests deeper than {MAX_DEPTH} levels")));
        }
        match value {
            Value::Str(text) => Ok(text.shared().clone().into()),
            Value::List(items) => {
                items.iter().filter(|item| is_kept(item)).map(|item| self.value(item, depth + 1)).collect()
            }
            Value::Map(map) => self.map(map, depth).map(Value::Map),
            Value::Lazy(map) => self.map(&map.to_map(), depth).map(Value::Map),
            Value::Fault(fault) => Err(fault.cause.clone()),
            scalar => Ok(scalar.clone()),
        }
    }
}

fn is_kept(value: &Value) -> bool {
    !matches!(value, Value::Omit)
}

#[cfg(test)]
mod tests {
    use drover_value::Origin;

    use super::*;

    #[test]
    fn a_flood_of_items_is_refused_before_it_is_decoded() {
        let mut nulls = vec![0xf6; limits::VALUE_ITEMS + 1];
        nulls[0] = 0x9f;
        assert_eq!(decode(&nulls, None).unwrap_err().message, "a value has more than 10000000 items");
    }

    #[test]
    fn shared_parts_count_each_time_they_appear() {
        let doubled = (0..60).fold(Value::Null, |half, _| vec![half.clone(), half].into());
        let outcome = Flattening { items_left: 1000 }.value(&doubled, 0);
        assert!(outcome.is_err_and(|cause| cause.message == too_many_items().message));
    }

    #[test]
    fn plain_data_has_no_trust_omit_or_marker() {
        let trusted = Value::from("a").trusted(&Origin::labelled("test"));
        let map = Map::new().with("text", trusted).with("gone", Value::Omit).with("list", vec![Value::Omit]);
        let cleaned = plain_map(&map).unwrap();
        assert_eq!(Value::Map(cleaned.clone()).to_string(), "{'text': 'a', 'list': []}");
        assert!(cleaned.get("text").unwrap().origin().is_none());

        let marked = map.with("list", vec![Value::undefined(Diagnostic::new("'x' is undefined"))]);
        assert_eq!(plain_map(&marked).unwrap_err().message, "'x' is undefined");
    }
}
