//! A role's argument spec. Unlike a manifest it may nest, and every fault in the arguments is reported.

use std::sync::Arc;

use drover_value::{Map, Value};
use serde::Deserialize;

use super::{choices, conversion, listed, resolve_names, rules, sorted, supported};
use crate::{Declaration, Kind, Parameter, RequiredIf, Type};

#[derive(Default)]
pub struct Findings {
    pub errors: Vec<String>,
    /// The values of the options that have `no_log`.
    pub secrets: Vec<Value>,
}

pub fn check_specification(options: &Map, given: &Map) -> Findings {
    let (mut findings, mut unsupported) = (Findings::default(), Vec::new());
    findings.check(&Map::new().with("options", options.clone()), given, &[], &mut unsupported);
    findings.errors.extend(unsupported);
    findings
}

impl Findings {
    /// `owner` is the option whose suboptions are checked, and `path` leads to it.
    fn check(&mut self, owner: &Map, given: &Map, path: &[String], unsupported: &mut Vec<String>) {
        let options = owner.get("options").and_then(Value::as_map).cloned().unwrap_or_default();
        let options = Vec::from_iter(
            options
                .iter()
                .map(|(name, option)| (name.to_string(), option.as_map().cloned().unwrap_or_default())),
        );
        let declaration = declare(owner, &options);
        let place = if path.is_empty() { String::new() } else { format!(" found in {}", path.join(" -> ")) };
        let (mut arguments, undeclared) = resolve_names(&declaration, given);
        self.errors.extend(
            rules::check_exclusive(&declaration, &arguments).err().map(|fault| fault.message + &place),
        );
        for (name, option) in &options {
            let default = option.get("default").filter(|default| !default.is_null());
            if default.is_some() && option.is_set("required") {
                self.errors
                    .push(format!("internal error: required and default are mutually exclusive for {name}"));
            }
            if let Some(default) = default.filter(|_| !arguments.contains(name)) {
                arguments.insert(name.as_str(), default.clone());
            }
            self.secrets.extend(arguments.get(name).filter(|_| option.is_set("no_log")).cloned());
        }
        self.errors.extend(
            rules::check_required(&declaration, &arguments).err().map(|fault| fault.message + &place),
        );
        // A null stands for "not given", unless the option needs a value.
        let is_due = |option: &Map, value: &Value| {
            !value.is_null()
                || option.is_set("required")
                || option.get("default").is_some_and(|default| !default.is_null())
        };
        let due = Vec::from_iter(
            options
                .iter()
                .filter(|(name, option)| arguments.get(name).is_some_and(|value| is_due(option, value))),
        );
        for (name, option) in &due {
            let converted = self.convert(name, option, arguments.get(name).unwrap_or(&Value::Null), path);
            arguments.insert(name.as_str(), converted);
        }
        for (name, _) in &due {
            let verdict =
                arguments.get(name).map(|value| choices::check(name, &declaration.parameters[name], value));
            self.errors.extend(verdict.and_then(Result::err).map(|fault| fault.message + &place));
        }
        self.errors.extend(
            rules::check_dependencies(&declaration, &arguments).err().map(|fault| fault.message + &place),
        );
        for (name, option) in options.iter().filter(|(_, option)| option.is_set("options")) {
            let absent = option.is_set("apply_defaults").then(|| Value::from(Map::new()));
            let value = arguments.get(name).filter(|value| !value.is_null()).or(absent.as_ref());
            for entry in value.map_or(&[][..], Value::one_or_many).iter().filter_map(Value::as_map) {
                self.check(option, entry, &[path, std::slice::from_ref(name)].concat(), unsupported);
            }
        }
        if !undeclared.is_empty() {
            let prefix = String::from_iter(path.iter().map(|name| format!("{name}.")));
            let names = listed(sorted(undeclared.keys().map(|name| format!("{prefix}{name}"))));
            unsupported.push(format!("{names}. Supported parameters include: {}.", supported(&declaration)));
        }
    }

    /// What can't be converted stays as it is, or is left out of its list.
    fn convert(&mut self, name: &str, option: &Map, value: &Value, path: &[String]) -> Value {
        let place =
            if path.is_empty() { String::new() } else { format!(" found in '{}'.", path.join(" -> ")) };
        let mut attempt = |subject: &str, wanted: &str, value: &Value| {
            let complain = |reason| {
                let found = value.type_name();
                format!(
                    "{subject} '{name}' is of type {found}{place} and we were unable to convert to {wanted}: {reason}"
                )
            };
            to_type(wanted, value).map_err(|reason| self.errors.push(complain(reason))).ok()
        };
        let text = |key: &str| option.get(key).and_then(Value::as_str);
        match (attempt("argument", text("type").unwrap_or("str"), value), text("elements")) {
            (Some(Value::List(items)), Some(wanted)) => {
                items.iter().filter_map(|item| attempt("Elements value for option", wanted, item)).collect()
            }
            (converted, _) => converted.unwrap_or_else(|| value.clone()),
        }
    }
}

fn to_type(wanted: &str, value: &Value) -> Result<Value, String> {
    let misfit = |what: &str| format!("<class '{}'> cannot be converted to a {what}", value.type_name());
    match (wanted, value) {
        (_, Value::Fault(fault)) => Err(fault.cause.message.clone()),
        ("json" | "jsonarg", Value::Str(_) | Value::List(_) | Value::Map(_)) => Ok(value.clone()),
        ("json" | "jsonarg", _) => Err(misfit("json string")),
        ("bytes", _) => {
            is_size(value, "B", "byte").then(|| value.clone()).ok_or_else(|| misfit("Byte value"))
        }
        ("bits", _) => is_size(value, "b", "bit").then(|| value.clone()).ok_or_else(|| misfit("Bit value")),
        _ => {
            let known =
                Type::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(wanted));
            conversion::convert(Kind::Module, known.map_err(|_| "there is no such type".to_owned())?, value)
        }
    }
}

/// Such as `10`, `1.5K`, `2 MB` or `3 kilobytes`.
fn is_size(value: &Value, symbol: &str, word: &str) -> bool {
    let text = value.to_string();
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let (has_number, unit) = (text[..text.len() - unit.len()].parse::<f64>().is_ok(), unit.trim());
    let rest = unit.strip_prefix(|letter: char| "BKMGTPEZY".contains(letter.to_ascii_uppercase()));
    has_number
        && (unit.is_empty()
            || rest
                .is_some_and(|rest| rest.is_empty() || rest == symbol || unit.to_lowercase().contains(word)))
}

fn declare(owner: &Map, options: &[(String, Map)]) -> Declaration {
    let list = |map: &Map, key: &str| map.get(key).map_or(Vec::new(), |value| value.one_or_many().to_vec());
    let names = |value: &Value| Vec::from_iter(value.one_or_many().iter().map(Value::to_string));
    let groups = |key: &str| list(owner, key).iter().map(names).collect();
    let parameter = |option: &Map| Parameter {
        aliases: list(option, "aliases").iter().map(Value::to_string).collect(),
        required: option.is_set("required"),
        choices: list(option, "choices"),
        secret: option.is_set("no_log"),
        ..Parameter::default()
    };
    let conditional = |rule: &Value| {
        let [parameter, equals, needed, rest @ ..] = rule.one_or_many() else { return None };
        let (all_of, one_of) = if rest.iter().any(Value::is_truthy) {
            (Vec::new(), names(needed))
        } else {
            (names(needed), Vec::new())
        };
        Some(RequiredIf { parameter: parameter.to_string(), equals: equals.clone(), all_of, one_of })
    };
    let required_by = owner.get("required_by").and_then(Value::as_map).into_iter().flatten();
    Declaration {
        kind: Kind::Module,
        parameters: options
            .iter()
            .map(|(name, option)| (name.clone(), Arc::new(parameter(option))))
            .collect(),
        mutually_exclusive: groups("mutually_exclusive"),
        required_one_of: groups("required_one_of"),
        required_together: groups("required_together"),
        required_if: list(owner, "required_if").iter().filter_map(conditional).collect(),
        required_by: required_by.map(|(name, needed)| (name.to_string(), names(needed))).collect(),
        ..Declaration::default()
    }
}
