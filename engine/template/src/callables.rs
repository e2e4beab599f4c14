//! Finds a filter or test by name, and calls it by Ansible's rules for markers.

use std::sync::Arc;

use drover_value::{Map, Value};

use crate::arguments::Arguments;
use crate::finalize::Finish;
use crate::marker::{Marker, Result};
use crate::object::Object;
use crate::{Callable, Scope, filters, predicates, provenance};

#[derive(Clone, Copy)]
pub enum BuiltIn {
    /// Isn't called with a marker: the marker is its result.
    Plain(fn(Object, Arguments) -> Result<Object>),
    /// The same, for one that calls other filters or tests.
    Scoped(fn(&Scope, Object, Arguments) -> Result<Object>),
    /// Decides for itself what a marker means.
    Tolerant(fn(Object, Arguments) -> Result<Object>),
    /// A test without arguments.
    Is(fn(&Object) -> bool),
}

/// The name without the prefix that all of Ansible's own plugins may have.
pub fn short_name(name: &str) -> &str {
    ["ansible.builtin.", "ansible.legacy."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix))
        .unwrap_or(name)
}

fn built_in(kind: Callable, name: &str) -> Option<(&'static str, BuiltIn)> {
    let name = short_name(name);
    table(kind).iter().find(|(known, _)| *known == name).copied()
}

/// Those that the engine has itself.
pub fn built_in_names(kind: Callable) -> impl Iterator<Item = &'static str> {
    table(kind).iter().map(|(name, _)| *name)
}

fn table(kind: Callable) -> &'static [(&'static str, BuiltIn)] {
    match kind {
        Callable::Filter => filters::ALL,
        Callable::Test => predicates::ALL,
    }
}

/// A filter or test, as a template names it.
#[derive(Clone)]
pub struct Named {
    kind: Callable,
    name: Arc<str>,
    built_in: Option<(&'static str, BuiltIn)>,
}

/// As it follows its input.
impl std::fmt::Display for Named {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", if self.kind == Callable::Filter { "|" } else { "is" }, self.name)
    }
}

impl Named {
    pub fn new(kind: Callable, name: &str) -> Self {
        Self { kind, name: name.into(), built_in: built_in(kind, name) }
    }

    pub fn is_plugin(&self) -> bool {
        self.built_in.is_none()
    }

    fn built_in(&self, scope: &Scope) -> Option<(&'static str, BuiltIn)> {
        self.built_in.filter(|_| !scope.plugins().replaces(self.kind, &self.name))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.name == other.name
    }

    pub fn check_exists(&self, scope: &Scope) -> Result<()> {
        if !self.is_plugin() || scope.plugins().has(self.kind, &self.name) {
            return Ok(());
        }
        let error = Marker::error(format!("No {} named '{}'.", self.kind.noun(), self.name));
        Err(error.amend(|cause| cause.suggest(&self.name, built_in_names(self.kind))))
    }

    /// Calls it once. Failure is a marker, as in Ansible: it harms only who uses the result.
    pub fn call(&self, scope: &Scope, input: Object, arguments: Arguments) -> Object {
        let result = match self.built_in(scope) {
            Some(built_in) => self.call_built_in(built_in, scope, input, arguments),
            None => (arguments.for_plugin(Finish::Argument))
                .and_then(|(positional, keywords)| self.call_plugin(scope, &input, positional, keywords)),
        };
        result.unwrap_or_else(Object::Marker)
    }

    /// Calls it for each input, and converts the arguments for a plugin only once.
    pub fn call_each(
        &self,
        scope: &Scope,
        inputs: Vec<Object>,
        arguments: &Arguments,
    ) -> Result<Vec<Object>> {
        if self.built_in(scope).is_some() || inputs.is_empty() {
            return Ok(inputs.into_iter().map(|input| self.call(scope, input, arguments.clone())).collect());
        }
        self.check_exists(scope)?;
        let (positional, keywords) = arguments.for_plugin(Finish::Argument)?;
        let call = |input| self.call_plugin(scope, input, positional.clone(), keywords.clone());
        Ok(inputs.iter().map(|input| call(input).unwrap_or_else(Object::Marker)).collect())
    }

    fn call_built_in(
        &self,
        (name, built_in): (&str, BuiltIn),
        scope: &Scope,
        input: Object,
        arguments: Arguments,
    ) -> Result<Object> {
        if !matches!(built_in, BuiltIn::Tolerant(_)) {
            input.check_defined()?;
            arguments.check_defined()?;
        }
        let result = match built_in {
            BuiltIn::Plain(function) | BuiltIn::Tolerant(function) => function(input, arguments),
            BuiltIn::Scoped(function) => function(scope, input, arguments),
            BuiltIn::Is(test) => arguments.none().map(|()| test(&input).into()),
        };
        let noun = self.kind.noun();
        result
            .map_err(|error| error.during(format_args!("The {noun} plugin 'ansible.builtin.{name}' failed")))
    }

    fn call_plugin(
        &self,
        scope: &Scope,
        input: &Object,
        mut positional: Vec<Value>,
        mut keywords: Map,
    ) -> Result<Object> {
        let manner = scope.plugins().manner(self.kind, &self.name);
        let mut converted = Finish::Argument.object(input);
        if manner.sees_provenance {
            keywords.insert("provenance", provenance::describe(input)?);
            converted = converted.or_else(|marker| Ok(marker.to_value()));
        }
        positional.insert(0, converted?);
        let result = scope.plugins().call(self.kind, &self.name, positional, keywords, scope.author());
        Ok(provenance::shaped(&result.map_err(Marker::given)?, manner.gives))
    }
}
