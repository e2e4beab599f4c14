//! Checks arguments against a declaration. The messages, and the order in which faults are looked
//! for, are Ansible's, because playbooks match on them.

mod choices;
mod conversion;
mod mapping;
mod rules;
mod specification;

use std::fmt::Display;

use drover_value::{Diagnostic, Map, Result, Value};

pub use self::specification::{Findings, check_specification};
use crate::{Declaration, Kind, Parameter, Type};

pub fn check(declaration: &Declaration, given: &Map) -> Result<Map> {
    let (mut arguments, undeclared) = resolve_names(declaration, given);
    rules::check_exclusive(declaration, &arguments)?;
    for (name, parameter) in &declaration.parameters {
        if let Some(default) = parameter.default.as_ref().filter(|_| !arguments.contains(name)) {
            arguments.insert(name.as_str(), default.clone());
        }
    }
    rules::check_required(declaration, &arguments)?;
    let arguments = each(declaration, &arguments, |name, parameter, value| {
        convert(declaration.kind, name, parameter, value)
    })?;
    let mut arguments = each(declaration, &arguments, choices::check)?;
    rules::check_dependencies(declaration, &arguments)?;
    if !undeclared.is_empty() && !declaration.accepts_undeclared {
        return Err(unsupported(declaration, &undeclared));
    }
    if arguments.values().any(Value::is_null) {
        let present = arguments.iter().filter(|(_, value)| !value.is_null());
        arguments = present.map(|(name, value)| (name.clone(), value.clone())).collect();
    }
    arguments.update(&undeclared);
    Ok(arguments)
}

/// Checks one value by itself, such as a default.
pub fn check_value(kind: Kind, name: &str, parameter: &Parameter, value: &Value) -> Result<Value> {
    choices::check(name, parameter, &convert(kind, name, parameter, value)?)
}

/// Converts an argument of one of the engine's own actions.
pub fn convert_argument(name: &str, wanted: Type, value: &Value) -> Result<Value> {
    convert(Kind::Module, name, &Parameter { r#type: wanted, ..Parameter::default() }, value)
}

/// Splits what was given into declared parameters, under their own names, and the rest.
fn resolve_names(declaration: &Declaration, given: &Map) -> (Map, Map) {
    // A lookup's options are settings, for which null means "not set".
    let is_given = |value: &Value| match value {
        Value::Omit => false,
        Value::Null => declaration.kind == Kind::Module,
        _ => true,
    };
    let mut declared = Map::new();
    for (name, parameter) in &declaration.parameters {
        let mut spellings = parameter.aliases.iter().rev().chain([name]);
        if let Some(value) =
            spellings.find_map(|spelling| given.get(spelling).filter(|value| is_given(value)))
        {
            declared.insert(name.as_str(), value.clone());
        }
    }
    let is_declared = |key: &Value| declaration.parameter_names().any(|name| key.as_str() == Some(name));
    let rest = given.iter().filter(|(key, value)| !is_declared(key) && !matches!(value, Value::Omit));
    (declared, rest.map(|(key, value)| (key.clone(), value.clone())).collect())
}

fn each(
    declaration: &Declaration,
    arguments: &Map,
    step: impl Fn(&str, &Parameter, &Value) -> Result<Value>,
) -> Result<Map> {
    let present = declaration.parameters.iter().filter_map(|(name, parameter)| {
        Some(step(name, parameter, arguments.get(name)?).map(|value| (name.as_str(), value)))
    });
    present.collect()
}

fn convert(kind: Kind, name: &str, parameter: &Parameter, value: &Value) -> Result<Value> {
    if value.is_null() && !parameter.required && parameter.default.is_none() {
        return Ok(Value::Null);
    }
    let attempt = |subject: &str, wanted: Type, value: &Value| match value {
        Value::Fault(fault) if wanted != Type::Raw => Err(fault.cause.clone()),
        _ => conversion::convert(kind, wanted, value).map_err(|reason| {
            let reason = if parameter.secret { "the value is secret" } else { &reason };
            let found = value.type_name();
            Diagnostic::new(format!(
                "{subject} '{name}' is of type {found} and we were unable to convert to {wanted}: {reason}"
            ))
        }),
    };
    match (attempt("argument", parameter.r#type, value)?, parameter.elements) {
        (Value::List(items), Some(wanted)) => {
            items.iter().map(|item| attempt("Elements value for option", wanted, item)).collect()
        }
        (converted, _) => Ok(converted),
    }
}

fn unsupported(declaration: &Declaration, undeclared: &Map) -> Diagnostic {
    let names = sorted(undeclared.keys());
    let supported = supported(declaration);
    let Declaration { name, kind, .. } = declaration;
    let message = format!(
        "Unsupported parameters for ({name}) {kind}: {}. Supported parameters include: {supported}.",
        listed(&names)
    );
    Diagnostic::new(message).suggest(&names[0], declaration.parameter_names())
}

fn supported(declaration: &Declaration) -> String {
    let names = listed(sorted(declaration.parameters.keys()));
    let aliases = sorted(declaration.parameters.values().flat_map(|parameter| &parameter.aliases));
    if aliases.is_empty() { names } else { format!("{names} ({})", listed(aliases)) }
}

fn sorted(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let mut texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.sort();
    texts
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
