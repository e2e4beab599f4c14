//! Checks on the values that a guest hands over.

use drover_grants::{Limit, Rights};
use drover_value::cbor::{self, Bounds, DecodeError, Exchange};
use drover_value::{Diagnostic, MAX_DEPTH, Map, Result, Value};

use crate::limits;

/// Without an exchange, markers and handles are refused.
pub fn decode(bytes: &[u8], exchange: Option<&Exchange>, rights: &Rights) -> Result<Value> {
    let bounds = Bounds {
        items: rights.limits.items(),
        depth: rights.limits.get(Limit::Depth),
        repeats: if rights.is_wary() { limits::HANDLE_REPEATS } else { usize::MAX },
    };
    cbor::decode_within(bytes, exchange, bounds).map_err(|error| match error {
        DecodeError::TooDeep(_) => rights.passed(Limit::Depth, error.to_string()),
        DecodeError::TooManyItems(_) => rights.passed(Limit::MemoryMib, error.to_string()),
        _ => Diagnostic::new(error),
    })
}

pub fn wrong_type(what: &str, expected: &str, found: &Value) -> Diagnostic {
    Diagnostic::new(format!("{what} must be a {expected}, not {}", found.type_name()))
}

/// The map as data alone: lazy mappings worked out, `omit` left out, and no text trusted. A marker
/// anywhere in it is the error.
pub fn plain_map(map: &Map, rights: &Rights) -> Result<Map> {
    Flattening { items: 0, most: rights.limits.items() }.map(map, 0)
}

/// Items are counted again here, since a few bytes of handle can stand for all of `hostvars`.
struct Flattening {
    items: usize,
    most: usize,
}

impl Flattening {
    fn map(&mut self, map: &Map, depth: usize) -> Result<Map> {
        let entries = map.iter().filter(|(key, value)| is_kept(key) && is_kept(value));
        entries.map(|(key, value)| Ok((self.value(key, depth + 1)?, self.value(value, depth + 1)?))).collect()
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<Value> {
        self.items += 1;
        if self.items > self.most {
            return Err(Diagnostic::new(DecodeError::TooManyItems(self.most)));
        }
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
    fn a_flood_of_items_counts_as_memory() {
        let mut rights = Rights::unbounded();
        rights.limits.set(Limit::MemoryMib, 1);
        let nulls = [&[0x9f][..], &[0xf6; 10_000]].concat();
        assert_eq!(decode(&nulls, None, &rights).unwrap_err().message, "a value has more than 8192 items");
    }

    #[test]
    fn shared_parts_count_each_time_they_appear() {
        let doubled = (0..60).fold(Value::Null, |half, _| vec![half.clone(), half].into());
        let outcome = Flattening { items: 0, most: 1000 }.value(&doubled, 0);
        assert!(outcome.is_err_and(|cause| cause.message == "a value has more than 1000 items"));
    }

    #[test]
    fn plain_data_has_no_trust_omit_or_marker() {
        let trusted = Value::from("a").trusted(&Origin::labelled("test"));
        let map = Map::new().with("text", trusted).with("gone", Value::Omit).with("list", vec![Value::Omit]);
        let cleaned = plain_map(&map, &Rights::unbounded()).unwrap();
        assert_eq!(Value::Map(cleaned.clone()).to_string(), "{'text': 'a', 'list': []}");
        assert!(cleaned.get("text").unwrap().origin().is_none());

        let marked = map.with("list", vec![Value::undefined(Diagnostic::new("'x' is undefined"))]);
        assert_eq!(plain_map(&marked, &Rights::unbounded()).unwrap_err().message, "'x' is undefined");
    }
}
