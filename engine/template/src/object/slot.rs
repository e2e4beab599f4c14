use drover_value::{Text, Value};

use super::Object;
use crate::Scope;
use crate::marker::Result;

/// A value as it was given, with the scope for its templates unless it is data.
pub struct Stored {
    pub value: Value,
    pub scope: Option<Scope>,
}

/// An item of a list or dict. A template in it can be moved and copied without being evaluated.
#[derive(Clone)]
pub enum Slot {
    Ready(Object),
    Template(Text, Scope),
}

impl Slot {
    pub fn new(value: &Value, scope: Option<&Scope>) -> Self {
        match (value, scope) {
            (Value::Str(text), Some(scope)) if text.is_template() => {
                Self::Template(text.clone(), scope.clone())
            }
            _ => Self::Ready(Object::read(value, scope)),
        }
    }

    /// Whether each reader must get this very object, because it can be changed in place.
    pub fn has_identity(&self) -> bool {
        matches!(self, Self::Ready(Object::List(_) | Object::Dict(_)))
    }

    /// The object. If a template had to be evaluated for it, `remember` is given the result.
    pub fn force(self, remember: impl FnOnce(Self)) -> Object {
        match self {
            Self::Ready(object) => object,
            Self::Template(text, scope) => {
                let object = scope.template(&text);
                remember(Self::Ready(object.clone()));
                object
            }
        }
    }

    pub fn into_object(self) -> Object {
        self.force(drop)
    }

    pub fn map(self, change: impl FnOnce(Object) -> Result<Object>) -> Result<Self> {
        match self {
            Self::Ready(object) => change(object).map(Self::Ready),
            template => Ok(template),
        }
    }
}
