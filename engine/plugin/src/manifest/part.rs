//! Reads one TOML document of a manifest.

use std::ops::Range;

use drover_value::{Diagnostic, Origin, Result};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{Declaration, validate};
use crate::Kind;

const GROUPS: &str = "parameter_groups";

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
        Some(Kind::Filter | Kind::Test) => (&["aliases", "accepts_undefined"], &[]),
        Some(Kind::Lookup) => (&["aliases", "accepts_undefined", "accepts_undeclared"], &PARAMETER_KEYS),
        Some(Kind::Callback) => (&["aliases", "stdout"], &PARAMETER_KEYS),
        Some(Kind::Module) => {
            (&["aliases", "accepts_undeclared", "halves", "check_mode", "free_form"], &PARAMETER_KEYS)
        }
        None => (&[], &PARAMETER_KEYS),
    };
    [&["description"], own, shared].concat()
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
        let part = Part::new(source);
        let document = DeTable::parse(&source.source.text).map_err(|error| part.error(&error))?.into_inner();
        let mut known = vec!["description", "collection", GROUPS];
        known.extend(Kind::ALL.map(Kind::plural));
        part.check_keys(&document, &known)?;
        for (key, value) in document {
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
                    list.extend(part.declarations(kind, &value)?);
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

struct Part<'a> {
    source: &'a Origin,
    line_starts: Vec<usize>,
}

impl<'a> Part<'a> {
    fn new(source: &'a Origin) -> Self {
        let after_line_ends = source.source.text.match_indices('\n').map(|(at, _)| at + 1);
        Self { source, line_starts: std::iter::once(0).chain(after_line_ends).collect() }
    }

    fn origin(&self, span: Range<usize>) -> Origin {
        let line = self.line_starts.partition_point(|start| *start <= span.start);
        self.source.at(line as u32, (span.start - self.line_starts[line - 1] + 1) as u32)
    }

    fn error(&self, error: &toml::de::Error) -> Diagnostic {
        Diagnostic::new(error.message()).at(error.span().map(|span| self.origin(span)).as_ref())
    }

    fn read<T: DeserializeOwned>(&self, value: Spanned<DeValue>) -> Result<T> {
        T::deserialize(ValueDeserializer::from(value)).map_err(|error| self.error(&error))
    }

    fn table<'v, 'i>(&self, value: &'v Spanned<DeValue<'i>>) -> Result<&'v DeTable<'i>> {
        let misfit =
            || Diagnostic::new("expected a table, such as [modules.NAME]").at(&self.origin(value.span()));
        value.get_ref().as_table().ok_or_else(misfit)
    }

    fn check_keys(&self, table: &DeTable, known: &[&str]) -> Result<()> {
        match table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(Diagnostic::new(format!("unknown key '{}'", key.get_ref().escape_debug()))
                .at(&self.origin(key.span()))
                .hint(format!("the keys here are {}", known.join(", ")))
                .suggest(key.get_ref(), known)),
            None => Ok(()),
        }
    }

    fn declarations(
        &self,
        kind: Option<Kind>,
        table: &Spanned<DeValue>,
    ) -> Result<Vec<(Declaration, Origin)>> {
        let known = keys(kind);
        let mut declarations = Vec::new();
        for (name, value) in self.table(table)? {
            let origin = self.origin(name.span());
            validate::name(name.get_ref()).map_err(|error| error.at(&origin))?;
            self.check_keys(self.table(value)?, &known)?;
            let (kind, name) = (kind.unwrap_or_default(), name.get_ref().to_string());
            declarations.push((Declaration { kind, name, ..self.read(value.clone())? }, origin));
        }
        Ok(declarations)
    }
}
