//! Every setting with its value and where that comes from, for `drover config`. Nothing is refused here.

use std::path::PathBuf;

use drover_value::{Diagnostic, Result, Value, Warn};

use crate::Environment;
use crate::declare::{declarations, harmless, refusals};
use crate::load::Sources;
use crate::read::{self, Written};

/// A line for each of Ansible's general settings: what `ansible-config` calls it, its type, and one of its names.
const NAMES: &str = include_str!("names.txt");

/// Variables that are no settings, and yet are meant.
const OTHER_VARIABLES: [&str; 1] = ["ANSIBLE_CONFIG"];

pub struct Survey {
    pub file: Option<PathBuf>,
    /// In the order of their titles.
    pub settings: Vec<Setting>,
    /// What the file has that is no setting, and then the same for the environment.
    pub strays: [Vec<Diagnostic>; 2],
}

pub struct Setting {
    /// Ansible's, or else the setting's first name.
    pub title: &'static str,
    /// Whether it is a general one in Ansible, and not a plugin's.
    pub is_general: bool,
    /// `section.key` for the file, and any other for the environment.
    pub names: Vec<&'static str>,
    pub description: String,
    /// As it would be written. Only one that takes effect has a default.
    pub default: Option<&'static str>,
    /// The file or the variable that sets it.
    pub origin: Option<String>,
    pub value: Option<Value>,
}

impl Survey {
    /// `plugins` are the further names that plugins read.
    pub fn take(environment: &Environment, plugins: &[String], warn: &Warn) -> Result<Self> {
        let sources = Sources::open(environment, warn)?;
        let declared =
            declarations().map(|own| (own.names, own.description.trim().to_owned(), Some(own.default)));
        let refused = refusals()
            .map(|(names, allowed)| (*names, format!("It may only be {}.", allowed.describe()), None));
        let passed = harmless()
            .flat_map(|group| group.settings.iter().map(|names| (*names, group.reason.to_owned(), None)));
        let all = declared
            .chain(refused)
            .chain(passed)
            .map(|(names, description, default)| examine(&sources, names, description, default));
        let mut settings = all.collect::<Result<Vec<_>>>()?;
        settings.sort_by_key(|setting| setting.title);

        let own = settings.iter().flat_map(|setting| setting.names.iter().copied()).chain(OTHER_VARIABLES);
        let known = Vec::from_iter(own.chain(plugins.iter().map(String::as_str)));
        let keys = sources
            .file
            .sections
            .iter()
            .flat_map(|(section, keys)| keys.values.iter().map(move |key| (section, key)));
        let in_file = keys.filter(|(section, (key, _))| !known.contains(&&*format!("{section}.{key}"))).map(
            |(section, (key, (_, origin)))| {
                let near =
                    known.iter().filter_map(|name| name.strip_prefix(section.as_str())?.strip_prefix('.'));
                Diagnostic::new(format!("Found unknown key '{key}' in section '{section}'."))
                    .at(origin)
                    .suggest(key, near)
            },
        );
        let mut variables = Vec::from_iter(
            environment
                .variables
                .keys()
                .filter(|name| name.starts_with("ANSIBLE_") && !known.contains(&name.as_str())),
        );
        variables.sort();
        let in_environment = variables.into_iter().map(|name| {
            Diagnostic::new(format!("Found unknown environment variable '{name}'.")).suggest(name, &known)
        });
        let strays = [in_file.collect(), in_environment.collect()];
        Ok(Self { file: sources.path.clone(), settings, strays })
    }
}

fn examine(
    sources: &Sources<'_>,
    all: &'static str,
    description: String,
    default: Option<&'static str>,
) -> Result<Setting> {
    let names = Vec::from_iter(all.split_whitespace());
    let mut rows =
        NAMES.lines().filter_map(|line| <[&str; 3]>::try_from(Vec::from_iter(line.split(' '))).ok());
    let row = rows.find(|[.., name]| names.contains(name));
    let [title, kind, _] = row.unwrap_or([names[0], "text", ""]);
    let origin = sources.find(all).map(|written| match &sources.path {
        Some(path) if written.name.contains('.') => path.display().to_string(),
        _ => format!("env: {}", written.name),
    });
    let value = match (&origin, default) {
        (None, None) => None,
        (None, Some("")) => Some(Value::Null),
        _ if names[0].ends_with(".password") => Some("$REDACTED$".into()),
        _ => Some(typed(&sources.find_or(all, default.unwrap_or_default()), kind)?),
    };
    Ok(Setting { title, is_general: row.is_some(), names, description, default, origin, value })
}

fn typed(written: &Written<'_>, kind: &str) -> Result<Value> {
    let shown = |path: PathBuf| Value::from(path.display().to_string());
    let text = Value::from(written.unquoted());
    Ok(match kind {
        "flag" => read::flag(written)?.into(),
        "number" => text.to_integer().map(Value::Int).or(text.to_number().map(Value::Float)).unwrap_or(text),
        "path" => shown(read::path(written)?),
        "folders" => read::search_path(written)?.into_iter().map(shown).collect(),
        "paths" => read::sources(written)?.into_iter().collect(),
        "list" => read::list(written)?.into_iter().collect(),
        _ => text,
    })
}
