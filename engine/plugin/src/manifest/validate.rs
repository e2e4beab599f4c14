//! The mistakes in a manifest that its shape doesn't rule out.

use std::collections::HashSet;

use drover_grants::is_name;
use drover_value::{Diagnostic, Result};

use super::{Declaration, Parameter, Type};
use crate::{Kind, arguments};

fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Diagnostic::new(problem())) }
}

pub fn name(text: &str) -> Result<()> {
    ensure(is_name(text), || {
        format!("'{}' is not a name: use letters, digits, '_' and '-'", text.escape_debug())
    })
}

pub fn collection(text: &str) -> Result<()> {
    let well_formed = text.split_once('.').is_some_and(|(space, name)| is_name(space) && is_name(name));
    ensure(well_formed, || {
        format!("'{}' is not a collection's name, like 'acme.tools'", text.escape_debug())
    })?;
    ensure(text != "ansible.legacy", || "no package can be in 'ansible.legacy'".into())
}

/// Checks a plugin whose groups are merged in.
pub fn declaration(plugin: &Declaration) -> Result<()> {
    plugin.names().try_for_each(name)?;
    ensure(plugin.halves.as_ref().is_none_or(|halves| !halves.is_empty()), || "'halves' is empty".into())?;
    ensure(!(plugin.stdout && plugin.background), || "a stdout callback can't be in the background".into())?;
    ensure(plugin.stdout || plugin.wraps.is_none(), || "only a stdout callback can wrap another".into())?;
    let mut seen = HashSet::new();
    for spelling in plugin.parameter_names() {
        name(spelling)?;
        ensure(seen.insert(spelling), || format!("two parameters are called '{spelling}'"))?;
    }
    for (name, declared) in &plugin.parameters {
        parameter(plugin.kind, name, declared)
            .map_err(|error| error.during(format!("parameter '{name}'")))?;
    }
    plugin.check_requests()?;
    for rule in &plugin.required_if {
        let either = rule.all_of.is_empty() != rule.one_of.is_empty();
        ensure(either, || "a 'required_if' rule needs either 'all_of' or 'one_of'".into())?;
    }
    let mut mentioned = plugin.names_in_rules().chain(&plugin.free_form).chain(&plugin.wraps);
    match mentioned.find(|name| !plugin.parameters.contains_key(*name)) {
        Some(name) => {
            let message = format!("'{}' is not the declared name of a parameter", name.escape_debug());
            Err(Diagnostic::new(message).suggest(name, plugin.parameters.keys()))
        }
        None => Ok(()),
    }
}

fn parameter(kind: Kind, name: &str, declared: &Parameter) -> Result<()> {
    let has_sources = !declared.env.is_empty() || !declared.ini.is_empty();
    ensure(kind != Kind::Module || !has_sources, || "'env' and 'ini' are for lookups and callbacks".into())?;
    ensure(declared.elements.is_none() || declared.r#type == Type::List, || {
        "'elements' is for lists".into()
    })?;
    ensure(!declared.required || declared.default.is_none(), || "it is required, yet has a default".into())?;
    match &declared.default {
        Some(default) => arguments::check_value(kind, name, declared, default)
            .map(drop)
            .map_err(|error| error.during("its default doesn't fit")),
        None => Ok(()),
    }
}
