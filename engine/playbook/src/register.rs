//! `register`, with one name or with projections.

use std::sync::Arc;

use drover_value::{Diagnostic, Map, Result, Value};
use drover_vars::check_variable_name;

use crate::Stated;

pub enum Register {
    Result(Arc<str>),
    /// Each variable, with its expression as a template.
    Projections(Map),
}

impl Register {
    pub(crate) fn read(stated: &Stated) -> Result<Self> {
        let Some(expressions) = stated.value.as_map() else {
            return Ok(Self::Result(
                check_variable_name(&stated.value).map_err(|cause| stated.blame(cause))?.into(),
            ));
        };
        let projection = |(name, expression): (&Value, &Value)| {
            check_variable_name(name)?;
            match expression {
                Value::Str(text) if text.trim_start().starts_with("{{") => {
                    Err(Diagnostic::new("It takes an expression, not a template.")
                        .at(text.origin())
                        .hint("leave the braces out"))
                }
                Value::Str(text) => Ok((name.clone(), text.derive(format!("{{{{ {text} }}}}")).into())),
                constant => Ok((name.clone(), constant.clone())),
            }
        };
        let projections: Result<Map> = expressions.iter().map(projection).collect();
        projections.map(Self::Projections).map_err(|cause| stated.blame(cause))
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Result(name) => vec![name.to_string()],
            Self::Projections(projections) => projections.keys().map(Value::to_string).collect(),
        }
    }
}
