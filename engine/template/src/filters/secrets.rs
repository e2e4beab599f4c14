//! The filters that add to and consult the run's secrets.

use drover_value::{Class, Diagnostic, Fault};

use crate::Scope;
use crate::arguments::Arguments;
use crate::marker::{Marker, Result};
use crate::object::Object;

pub fn register(scope: &Scope, input: Object, arguments: Arguments) -> Result<Object> {
    let [action] = arguments.bind(["validation_action"])?;
    let action = action.text()?.unwrap_or("error".into());
    let fault = match input.as_text() {
        None => Some(format!("Secret must be a string, got {}.", input.type_name())),
        Some(text) => text.trim().is_empty().then(|| "Secret must not be empty.".to_owned()),
    };
    match (action.as_str(), fault) {
        ("error" | "warn" | "ignore", None) => {
            scope
                .plugins()
                .hide(input.text()?, scope.author())
                .map_err(|cause| Marker::given(Fault::from(cause)))?;
        }
        ("error", Some(fault)) => {
            return Err(Marker::error(fault).amend(|cause| Diagnostic { class: Class::Private, ..cause }));
        }
        ("warn", Some(fault)) => scope.templar().warn(Diagnostic::new(fault)),
        ("ignore", Some(_)) => {}
        _ => {
            return Err(Marker::error(format!(
                "validation_action must be error, warn or ignore, not '{action}'"
            )));
        }
    }
    Ok(input)
}

pub fn mask(scope: &Scope, input: Object, arguments: Arguments) -> Result<Object> {
    let [placeholder] = arguments.bind(["mask_placeholder"])?;
    let placeholder = placeholder.text()?;
    let masked = scope.plugins().mask(input.text()?, placeholder.as_deref(), scope.author());
    Ok(Object::Str(masked.map_err(|cause| Marker::given(Fault::from(cause)))?.into()))
}
