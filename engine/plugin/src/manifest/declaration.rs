use std::fmt;
use std::sync::Arc;

use drover_grants::Terms;
use drover_value::{Shape, Value};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::Kind;

/// One plugin of a package, or a parameter group.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, expecting = "a table")]
pub struct Declaration {
    #[serde(skip)]
    pub kind: Kind,
    #[serde(skip)]
    pub name: String,
    pub description: Option<String>,
    pub notes: Vec<String>,
    pub examples: Option<String>,
    pub aliases: Vec<String>,
    pub accepts_undefined: bool,
    pub accepts_undeclared: bool,
    pub secret_results: bool,
    /// Each keyword, with its position.
    pub secret_arguments: IndexMap<String, usize>,
    pub sees_provenance: bool,
    pub gives: Shape,
    pub stdout: bool,
    /// The parameter that names the stdout callback which displays for this one.
    pub wraps: Option<String>,
    pub background: bool,
    pub automatic: bool,
    pub halves: Option<Vec<Half>>,
    pub check_mode: bool,
    pub passes_on_async: bool,
    pub free_form: Option<String>,
    #[serde(skip)]
    pub requests: Terms,
    pub include: Vec<String>,
    pub parameters: IndexMap<String, Arc<Parameter>>,
    pub mutually_exclusive: Vec<Vec<String>>,
    pub required_one_of: Vec<Vec<String>>,
    pub required_together: Vec<Vec<String>>,
    pub required_if: Vec<RequiredIf>,
    pub required_by: IndexMap<String, Vec<String>>,
}

impl Declaration {
    /// The declared name, then the aliases.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }

    pub fn has_controller_half(&self) -> bool {
        self.halves.as_ref().is_some_and(|halves| halves.contains(&Half::Controller))
    }

    pub fn supports_async(&self) -> bool {
        !self.has_controller_half() || self.passes_on_async
    }

    pub fn has_target_half(&self) -> bool {
        self.kind == Kind::Module && self.halves.as_ref().is_none_or(|halves| halves.contains(&Half::Target))
    }

    /// Every spelling of the parameter that has this one.
    pub(crate) fn spellings(&self, spelling: &str) -> Vec<&String> {
        let mut all = self
            .parameters
            .iter()
            .map(|(name, parameter)| Vec::from_iter(std::iter::once(name).chain(&parameter.aliases)));
        all.find(|names| names.iter().any(|name| *name == spelling)).unwrap_or_default()
    }

    /// Every spelling of every parameter.
    pub(crate) fn parameter_names(&self) -> impl Iterator<Item = &String> {
        self.parameters.iter().flat_map(|(name, parameter)| std::iter::once(name).chain(&parameter.aliases))
    }

    /// Every mention of a parameter in a rule.
    pub(crate) fn names_in_rules(&self) -> impl Iterator<Item = &String> {
        let lists = [&self.mutually_exclusive, &self.required_one_of, &self.required_together];
        let conditional = self
            .required_if
            .iter()
            .flat_map(|rule| std::iter::once(&rule.parameter).chain(&rule.all_of).chain(&rule.one_of));
        let dependent = self.required_by.keys().chain(self.required_by.values().flatten());
        lists.into_iter().flatten().flatten().chain(conditional).chain(dependent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Half {
    Controller,
    Target,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { type = \"str\" }")]
pub struct Parameter {
    pub description: Option<String>,
    pub r#type: Type,
    pub elements: Option<Type>,
    pub aliases: Vec<String>,
    pub default: Option<Value>,
    pub required: bool,
    pub choices: Vec<Value>,
    pub secret: bool,
    pub env: Vec<String>,
    pub ini: Vec<IniEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    #[default]
    Str,
    Bool,
    Int,
    Float,
    Path,
    List,
    Dict,
    Raw,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// An entry of `ansible.cfg`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { section = \"defaults\", key = \"name\" }")]
pub struct IniEntry {
    pub section: String,
    pub key: String,
}

impl fmt::Display for IniEntry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.section, self.key)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with parameter, equals, and all_of or one_of")]
pub struct RequiredIf {
    pub parameter: String,
    pub equals: Value,
    #[serde(default)]
    pub all_of: Vec<String>,
    #[serde(default)]
    pub one_of: Vec<String>,
}
