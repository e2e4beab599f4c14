//! Which parameters must, or must not, be given together. As in Ansible, an explicit null counts as
//! given, except under `required_by`.

use drover_value::{Diagnostic, Map, Result, Value};

use super::{listed, sorted};
use crate::{Declaration, RequiredIf};

fn count(names: &[String], arguments: &Map) -> usize {
    names.iter().filter(|name| arguments.contains(name)).count()
}

fn refuse(fault: Option<String>) -> Result<()> {
    fault.map_or(Ok(()), |message| Err(Diagnostic::new(message)))
}

pub fn check_exclusive(declaration: &Declaration, arguments: &Map) -> Result<()> {
    let broken = declaration.mutually_exclusive.iter().filter(|names| count(names, arguments) > 1);
    let broken = listed(broken.map(|names| names.join("|")));
    refuse((!broken.is_empty()).then(|| format!("parameters are mutually exclusive: {broken}")))
}

pub fn check_required(declaration: &Declaration, arguments: &Map) -> Result<()> {
    let required = declaration.parameters.iter().filter(|(_, parameter)| parameter.required);
    let missing = sorted(required.map(|(name, _)| name).filter(|name| !arguments.contains(name)));
    refuse((!missing.is_empty()).then(|| format!("missing required arguments: {}", listed(missing))))
}

pub fn check_dependencies(declaration: &Declaration, arguments: &Map) -> Result<()> {
    refuse(declaration.required_together.iter().find_map(|names| together(names, arguments)))?;
    refuse(declaration.required_one_of.iter().find_map(|names| one_of(names, arguments)))?;
    refuse(declaration.required_if.iter().find_map(|rule| conditional(rule, arguments)))?;
    refuse(declaration.required_by.iter().find_map(|(name, needed)| dependent(name, needed, arguments)))
}

fn together(names: &[String], arguments: &Map) -> Option<String> {
    let broken = (1..names.len()).contains(&count(names, arguments));
    broken.then(|| format!("parameters are required together: {}", listed(names)))
}

fn one_of(names: &[String], arguments: &Map) -> Option<String> {
    (count(names, arguments) == 0).then(|| format!("one of the following is required: {}", listed(names)))
}

fn conditional(rule: &RequiredIf, arguments: &Map) -> Option<String> {
    let RequiredIf { parameter, equals, all_of, one_of } = rule;
    if arguments.get(parameter) != Some(equals) {
        return None;
    }
    let (quantity, missing) = match count(one_of, arguments) {
        0 if !one_of.is_empty() => ("any", listed(one_of)),
        _ => ("all", listed(all_of.iter().filter(|name| !arguments.contains(name)))),
    };
    (!missing.is_empty())
        .then(|| format!("{parameter} is {equals} but {quantity} of the following are missing: {missing}"))
}

fn dependent(name: &str, needed: &[String], arguments: &Map) -> Option<String> {
    let lacks = |name: &str| arguments.get(name).is_none_or(Value::is_null);
    let missing = listed(needed.iter().filter(|name| lacks(name)));
    (!lacks(name) && !missing.is_empty())
        .then(|| format!("missing parameter(s) required by '{name}': {missing}"))
}
