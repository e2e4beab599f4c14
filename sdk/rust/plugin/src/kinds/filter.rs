use super::arguments::Arguments;
use crate::bindings::wit::types::Failure;
use crate::{Error, Result, Value};

pub fn apply(
    positional: &[u8],
    keywords: &[u8],
    filter: impl FnOnce(&mut Arguments) -> Result<Value>,
) -> Result<Vec<u8>, Failure> {
    super::reply(decode(positional, keywords).and_then(|mut arguments| filter(&mut arguments)))
}

pub fn test(
    positional: &[u8],
    keywords: &[u8],
    test: impl FnOnce(&mut Arguments) -> Result<bool>,
) -> Result<bool, Failure> {
    decode(positional, keywords).and_then(|mut arguments| test(&mut arguments)).map_err(Error::into_failure)
}

fn decode(positional: &[u8], keywords: &[u8]) -> Result<Arguments> {
    super::report_panics();
    Ok(Arguments::new(Value::decode(positional).into_list()?, Value::decode(keywords).into_map()?))
}
