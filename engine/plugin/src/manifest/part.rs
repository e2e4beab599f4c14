//! Reads one TOML document of a manifest.

use drover_grants::{Terms, TomlSource};
use drover_value::{Diagnostic, Origin, Result};
use toml::Spanned;
use toml::de::DeValue;

use super::{Declaration, validate};
use crate::Kind;

const GROUPS: &str = "parameter_groups";
const REQUESTS: &str = "requests";

const PARAMETER_KEYS: [&str; 7] = [
    "parameters",
    "include",
    "mutually_exclusive",
    "required_one_of",
    "required_together",
    "required_if",
    "required_by",
];

/// The keys of a plugin of this kind, or of a parameter group.
fn keys(kind: Option<Kind>) -> Vec<&'static str> {
    let (own, shared): (&[&str], &[&str]) = match kind {
        Some(Kind::Filter) => (
            &[
                "aliases",
                "accepts_undefined",
                "gives",
                "sees_provenance",
                "secret_arguments",
                "secret_results",
            ],
            &[],
        ),
        Some(Kind::Test) => (&["aliases", "accepts_undefined"], &[]),
        Some(Kind::Lookup) => {
            (&["aliases", "accepts_undefined", "accepts_undeclared", "secret_results"], &PARAMETER_KEYS)
        }
        Some(Kind::Callback) => (&["aliases", "stdout", "wraps", "background", "automatic"], &PARAMETER_KEYS),
        Some(Kind::Module) => (
            &["aliases", "accepts_undeclared", "halves", "check_mode", "free_form", "passes_on_async"],
            &PARAMETER_KEYS,
        ),
        None => (&[], &PARAMETER_KEYS),
    };
    let manual: &[&str] = if kind.is_some() { &["notes", "examples"] } else { &[] };
    [&["description", REQUESTS], manual, own, shared].concat()
}

/// What the parts declare, before groups are merged.
#[derive(Default)]
pub struct Draft {
    pub description: Option<String>,
    pub collection: Option<String>,
    pub plugins: Vec<(Declaration, Origin)>,
    pub groups: Vec<(Declaration, Origin)>,
}

impl Draft {
    pub fn add(&mut self, source: &Origin) -> Result<()> {
        let part = TomlSource::new(source);
        let document = part.document()?;
        let mut known = vec!["description", "collection", GROUPS];
        known.extend(Kind::ALL.map(Kind::plural));
        part.check_keys(&document, &known)?;
        for (key, value) in &document {
            let origin = part.origin(key.span());
            match key.get_ref().as_ref() {
                "description" => set_once(&mut self.description, part.read(value)?, "description", &origin)?,
                "collection" => {
                    let name: String = part.read(value)?;
                    validate::collection(&name).map_err(|error| error.at(&origin))?;
                    set_once(&mut self.collection, name, "collection", &origin)?;
                }
                table => {
                    let kind = Kind::ALL.into_iter().find(|kind| kind.plural() == table);
                    let list = if kind.is_some() { &mut self.plugins } else { &mut self.groups };
                    list.extend(declarations(&part, kind, value)?);
                }
            }
        }
        Ok(())
    }
}

fn set_once(slot: &mut Option<String>, value: String, key: &str, origin: &Origin) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(Diagnostic::new(format!("'{key}' is set in two parts")).at(origin)),
        None => Ok(()),
    }
}

fn declarations(
    part: &TomlSource,
    kind: Option<Kind>,
    table: &Spanned<DeValue>,
) -> Result<Vec<(Declaration, Origin)>> {
    const EXAMPLE: &str = "[modules.NAME]";
    let known = keys(kind);
    let mut declarations = Vec::new();
    for (name, value) in part.table(table, EXAMPLE)? {
        let origin = part.origin(name.span());
        validate::name(name.get_ref()).map_err(|error| error.at(&origin))?;
        let table = part.table(value, EXAMPLE)?;
        part.check_keys(table, &known)?;
        let requests = match table.get(REQUESTS) {
            Some(value) => Terms::read(part, part.table(value, "[modules.NAME.requests]")?, &[], true)?,
            None => Terms::default(),
        };
        let (kind, name) = (kind.unwrap_or_default(), name.get_ref().to_string());
        declarations.push((Declaration { kind, name, requests, ..part.read(value)? }, origin));
    }
    Ok(declarations)
}
