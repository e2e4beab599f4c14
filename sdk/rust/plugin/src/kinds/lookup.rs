use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::wit::types::Failure;
use crate::value::into_value;
use crate::{Result, Value, from_value};

pub fn run(
    terms: &[u8],
    options: &[u8],
    lookup: impl FnOnce(Value, Value) -> Result<Value>,
) -> Result<Vec<u8>, Failure> {
    super::report_panics();
    super::reply(lookup(Value::decode(terms), Value::decode(options)))
}

pub fn call<T: DeserializeOwned, O: DeserializeOwned, R: Serialize + 'static>(
    lookup: impl FnOnce(T, O) -> Result<Vec<R>>,
    terms: Value,
    options: Value,
) -> Result<Value> {
    lookup(from_value(terms)?, from_value(options)?)?.into_iter().map(into_value).collect()
}
