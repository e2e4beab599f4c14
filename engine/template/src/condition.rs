//! `when`, `until`, `failed_when`, `changed_when` and `assert`.

use drover_value::{Diagnostic, Fault, Origin, Text, Value};

use crate::Scope;
use crate::marker::{Marker, Result};
use crate::object::Object;
use crate::syntax::Dialect;

pub fn evaluate(scope: &Scope, condition: &Value) -> Result<bool, Fault> {
    match condition {
        Value::Bool(flag) => Ok(*flag),
        // A keyword with nothing after it sets no condition.
        Value::Null => Ok(true),
        Value::Fault(fault) => Err(Fault::clone(fault)),
        Value::Str(text) => evaluate_text(scope, text).map_err(|marker| {
            let Fault { kind, cause } = marker.clone().within(text).into();
            let cause = if marker.is_undefined() {
                cause.during("Error while evaluating conditional")
            } else {
                cause
            };
            Fault { kind, cause }
        }),
        other if scope.templar().manners.allow_broken_conditionals => {
            boolean(scope, Object::read(other, Some(scope)), other.origin()).map_err(Fault::from)
        }
        other => {
            let remedy = format!("this is a {}; quote an expression that holds `: `", other.type_name());
            Err(Diagnostic::new("Conditional expressions must be strings.").hint(remedy).into())
        }
    }
}

fn evaluate_text(scope: &Scope, text: &Text) -> Result<bool> {
    let trimmed = text.trim();
    if !is_all_template(trimmed) || text.origin().is_none() {
        return expression(scope, text);
    }
    match scope.template(&text.derive(trimmed)).defined()? {
        Object::Str(indirect) => expression(scope, &indirect),
        result => {
            let warning =
                "Conditionals should not be surrounded by templating delimiters such as {{ }} or {% %}.";
            scope.templar().warn(Diagnostic::deprecation(warning).at(text.origin()));
            boolean(scope, result, text.origin())
        }
    }
}

fn is_all_template(text: &str) -> bool {
    ["{{", "{%", "{#"].iter().any(|start| text.starts_with(start))
        && ["}}", "%}", "#}"].iter().any(|end| text.ends_with(end))
}

fn expression(scope: &Scope, text: &Text) -> Result<bool> {
    if text.trim().is_empty() {
        let cause = Diagnostic::deprecation("Empty conditional expressions are not allowed.");
        return excuse(scope, cause.at(text.origin())).map(|()| true);
    }
    boolean(scope, scope.evaluate(text, Dialect::Condition)?, text.origin())
}

/// A broken conditional is an error, or a warning if the setting allows it.
fn excuse(scope: &Scope, cause: Diagnostic) -> Result<()> {
    if scope.templar().manners.allow_broken_conditionals {
        scope.templar().warn(cause);
        return Ok(());
    }
    Err(Marker::error(cause.message).amend(|error| Diagnostic { hint: cause.hint, ..error }))
}

fn boolean(scope: &Scope, result: Object, origin: Option<&Origin>) -> Result<bool> {
    if let Object::Bool(flag) = result {
        return Ok(flag);
    }
    let holds = result.is_true()?;
    let truth = if holds { "True" } else { "False" };
    let message = format!(
        "Conditional result ({truth}) was derived from value of type '{}'. Conditionals must have a boolean result.",
        result.type_name()
    );
    let cause = Diagnostic::deprecation(message).hint("compare the value, or add `| bool` or `is truthy`");
    excuse(scope, cause.at(origin)).map(|()| holds)
}
