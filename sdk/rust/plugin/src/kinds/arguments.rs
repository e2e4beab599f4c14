//! Binds a filter's arguments to its parameters, as Python binds a function's.

use std::convert::Infallible;

use serde::de::DeserializeOwned;

use crate::{Map, Result, Value, bail, error, from_value};

pub struct Arguments {
    positional: std::vec::IntoIter<Value>,
    keywords: Map,
    names: Vec<&'static str>,
}

impl Arguments {
    pub(crate) fn new(positional: Vec<Value>, keywords: Map) -> Self {
        Self { positional: positional.into_iter(), keywords, names: Vec::new() }
    }

    pub fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> Result<T> {
        self.bind(name, None)
    }

    pub fn optional<T: DeserializeOwned>(&mut self, name: &'static str, default: impl Literal) -> Result<T> {
        self.bind(name, Some(default.value()))
    }

    pub fn other_positional<T: DeserializeOwned>(&mut self) -> Result<T> {
        from_value(self.positional.by_ref().collect())
    }

    pub fn other_keywords<T: DeserializeOwned>(&mut self) -> Result<T> {
        from_value(std::mem::take(&mut self.keywords).into())
    }

    pub fn finish(&self) -> Result<()> {
        let error = match (self.positional.len(), self.keywords.keys().next()) {
            (0, None) => return Ok(()),
            (0, Some(name)) => error!("got an unexpected keyword argument {name:?}"),
            (extra, _) => error!("got too many arguments: {extra} more than it takes"),
        };
        Err(match self.names.get(1..) {
            None | Some([]) => error,
            Some(names) => error.hint(format!("its parameters are: {}", names.join(", "))),
        })
    }

    #[inline(never)]
    fn bind<T: DeserializeOwned>(&mut self, name: &'static str, default: Option<Value>) -> Result<T> {
        from_value(self.take(name, default)?).map_err(|error| error.context(self.last_name()))
    }

    fn take(&mut self, name: &'static str, default: Option<Value>) -> Result<Value> {
        let name = name.strip_prefix("r#").unwrap_or(name);
        self.names.push(name);
        match (self.positional.next(), self.keywords.remove(name)) {
            (Some(_), Some(_)) => bail!("got multiple values for argument '{name}'"),
            (by_position, by_name) => by_position
                .or(by_name)
                .or(default)
                .ok_or_else(|| error!("missing required argument '{name}'")),
        }
    }

    fn last_name(&self) -> String {
        match self.names.as_slice() {
            [_, .., name] => format!("argument '{name}'"),
            _ => "the input".to_owned(),
        }
    }
}

/// What a signature may give as a default. It is narrower than `Into<Value>`, so that `None` and
/// numbers need no type.
pub trait Literal {
    fn value(self) -> Value;
}

impl Literal for Option<Infallible> {
    fn value(self) -> Value {
        Value::Null
    }
}

macro_rules! literals {
    ($($type:ty),*) => {$(
        impl Literal for $type {
            fn value(self) -> Value {
                self.into()
            }
        }
    )*};
}

literals!(bool, i64, f64, &str);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Marker, map};

    fn wrap(positional: &[Value], keywords: Map) -> Result<(String, u8, Option<String>)> {
        let mut arguments = Arguments::new(positional.to_vec(), keywords);
        let function = |text, width, kind| Ok((text, width, kind));
        crate::__export!(@bind arguments [function] [] text, width = 79, r#type = None)
    }

    #[test]
    fn by_position_keyword_or_default() {
        assert_eq!(wrap(&["a".into()], map! {}).unwrap(), ("a".into(), 79, None));
        let bound = wrap(&["a".into(), 3.into()], map! { "type" => "b" }).unwrap();
        assert_eq!(bound, ("a".into(), 3, Some("b".into())));
    }

    #[test]
    fn mistakes_name_the_parameter() {
        let message = |positional: &[Value], keywords| wrap(positional, keywords).unwrap_err().to_string();
        let text = Value::from("a");
        assert_eq!(message(&[], map! {}), "missing required argument 'text'");
        assert_eq!(message(&[1.into()], map! {}), "the input: expected a string, not int");
        assert_eq!(message(&[text.clone(), text.clone()], map! {}), "argument 'width': expected u8, not str");
        assert_eq!(
            message(&[text.clone(), 1.into()], map! { "width" => 2 }),
            "got multiple values for argument 'width'"
        );
        assert_eq!(message(&[text], map! { "wide" => 2 }), "got an unexpected keyword argument 'wide'");
    }

    #[test]
    fn using_a_marker_hands_it_back() {
        let marker = Marker::Undefined("'x' is undefined".into());
        assert_eq!(wrap(&[marker.clone().into()], map! {}).unwrap_err().marker(), Some(&marker));
    }
}
