//! Parameter types that take any value, as Python code tends to.

use std::ops::Deref;

use serde::{Deserialize, Deserializer};

use super::serde_bridge::rethrow;
use crate::Value;

/// A parameter that takes any value as its `str()`, where `String` takes only a string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(pub String);

/// A parameter that takes any value as its truth, where `bool` takes only a boolean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Truthy(pub bool);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer)?.into_text().map(Self).map_err(rethrow)
    }
}

impl<'de> Deserialize<'de> for Truthy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Value::deserialize(deserializer)?.defined().map_err(rethrow)?.is_truthy()))
    }
}
