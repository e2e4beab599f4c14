//! Objects that aren't data: functions, macros, `loop` and their like.

use std::rc::Rc;

use super::{Dict, Object};
use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::render::Renderer;

pub trait Helper {
    fn type_name(&self) -> &'static str;

    fn attribute(self: Rc<Self>, _name: &str) -> Option<Object> {
        None
    }

    /// The attributes that `{% set object.name = … %}` may change.
    fn namespace(&self) -> Option<&Dict> {
        None
    }

    fn is_callable(&self) -> bool {
        false
    }

    fn call(self: Rc<Self>, _renderer: &Renderer, _arguments: Arguments) -> Result<Object> {
        fail!("'{}' object is not callable", self.type_name())
    }
}

struct Function<F>(F);

impl<F: Fn(&Renderer, Arguments) -> Result<Object>> Helper for Function<F> {
    fn type_name(&self) -> &'static str {
        "builtin_function_or_method"
    }

    fn is_callable(&self) -> bool {
        true
    }

    fn call(self: Rc<Self>, renderer: &Renderer, arguments: Arguments) -> Result<Object> {
        (self.0)(renderer, arguments)
    }
}

impl Object {
    pub fn helper(helper: impl Helper + 'static) -> Self {
        Self::Helper(Rc::new(helper))
    }

    /// A function that isn't called with a marker: the marker is its result.
    pub fn function(function: impl Fn(Arguments) -> Result<Self> + 'static) -> Self {
        Self::tolerant_function(move |_, arguments| {
            arguments.check_defined()?;
            function(arguments)
        })
    }

    pub fn tolerant_function(function: impl Fn(&Renderer, Arguments) -> Result<Self> + 'static) -> Self {
        Self::helper(Function(function))
    }

    pub fn namespace(&self) -> Option<&Dict> {
        if let Self::Helper(helper) = self { helper.namespace() } else { None }
    }

    /// Failure is a marker, as in Ansible: it harms only who uses the result.
    pub fn call(self, renderer: &Renderer, arguments: Arguments) -> Self {
        match self {
            Self::Helper(helper) => helper.call(renderer, arguments).unwrap_or_else(Self::Marker),
            other => Self::Marker(other.refuse("'{}' object is not callable")),
        }
    }
}
