//! The arguments of a call, matched to parameters as Python matches them.

use std::sync::Arc;

use drover_value::{Map, Text, Value};

use crate::finalize::Finish;
use crate::marker::{Marker, Result, fail};
use crate::object::Object;

#[derive(Clone, Default)]
pub struct Arguments {
    pub positional: Vec<Object>,
    pub keywords: Vec<(Arc<str>, Object)>,
}

impl Arguments {
    pub fn bind<const N: usize>(self, names: [&'static str; N]) -> Result<[Argument; N]> {
        if self.positional.len() > N {
            fail!("takes at most {N} arguments, but {} were given", self.positional.len());
        }
        let mut positional = self.positional.into_iter();
        let mut bound = names.map(|name| Argument { name, value: positional.next() });
        for (name, value) in self.keywords {
            let Some(argument) = bound.iter_mut().find(|argument| argument.name == &*name) else {
                let error = Marker::error(format!("got an unexpected keyword argument '{name}'"));
                return Err(error.amend(|cause| cause.suggest(&name, names)));
            };
            if argument.value.replace(value).is_some() {
                fail!("got multiple values for argument '{name}'");
            }
        }
        Ok(bound)
    }

    pub fn none(self) -> Result<()> {
        self.bind([]).map(drop)
    }

    pub fn one(self, name: &'static str) -> Result<Object> {
        let [argument] = self.bind([name])?;
        argument.required()
    }

    pub fn take_first(&mut self) -> Option<Object> {
        (!self.positional.is_empty()).then(|| self.positional.remove(0))
    }

    pub fn take_keyword(&mut self, name: &str) -> Option<Object> {
        let index = self.keywords.iter().position(|(keyword, _)| &**keyword == name)?;
        Some(self.keywords.remove(index).1)
    }

    /// Fails with the first argument that is a marker.
    pub fn check_defined(&self) -> Result<()> {
        let keywords = self.keywords.iter().map(|(_, value)| value);
        self.positional.iter().chain(keywords).try_for_each(Object::check_defined)
    }

    pub fn for_plugin(&self, finish: Finish) -> Result<(Vec<Value>, Map)> {
        let positional = self.positional.iter().map(|value| finish.object(value));
        let keywords = self.keywords.iter().map(|(name, value)| Ok((name.clone(), finish.object(value)?)));
        Ok((positional.collect::<Result<_>>()?, keywords.collect::<Result<_>>()?))
    }
}

/// One parameter, and what the call gave for it.
pub struct Argument {
    name: &'static str,
    pub value: Option<Object>,
}

impl Argument {
    pub fn required(self) -> Result<Object> {
        self.value.ok_or_else(|| Marker::error(format!("missing the required argument '{}'", self.name)))
    }

    /// The value, unless it is absent or `None`.
    pub fn given(self) -> Option<Object> {
        self.value.filter(|value| !matches!(value, Object::None))
    }

    pub fn flag(self, default: bool) -> Result<bool> {
        self.value.map_or(Ok(default), |value| value.is_true())
    }

    pub fn integer(self) -> Result<Option<i64>> {
        self.given().map(|value| value.index()).transpose()
    }

    pub fn text(self) -> Result<Option<Text>> {
        self.given().map(|value| value.text().cloned()).transpose()
    }

    pub fn required_text(self) -> Result<Text> {
        self.required()?.text().cloned()
    }
}
