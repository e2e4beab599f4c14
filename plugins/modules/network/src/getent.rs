use drover_files::Tool;
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, map};
use serde::Deserialize;

const SPLIT_AT_COLONS: [&str; 4] = ["passwd", "shadow", "group", "gshadow"];
const NOT_FOUND: &str = "One or more supplied key could not be found in the database.";

#[derive(Deserialize)]
pub struct Query {
    database: String,
    key: Option<String>,
    service: Option<String>,
    split: Option<String>,
    fail_key: bool,
}

pub fn getent(query: Query, _: &Call) -> Result<ModuleResult> {
    if query.split.as_deref() == Some("") {
        bail!("Invalid split value. The value must be a non-empty string");
    }
    let ran = query.command()?.run()?;
    let result =
        |entries: Map| ModuleResult::new().facts(map! { format!("getent_{}", query.database) => entries });
    match (ran.status, &query.service) {
        (0, _) => Ok(result(query.entries(&ran.stdout))),
        // musl's getent has no options, and takes `-s` for a database.
        (1, Some(service)) if ran.stderr.contains("`-s'") => {
            bail!("Specifying service `{service}` not supported on this platform.")
        }
        (1, _) => bail!("Missing arguments, or database unknown."),
        (2, _) if !query.fail_key => Ok(result(map! { query.key.clone() => Value::Null }).message(NOT_FOUND)),
        (2, _) => bail!("{NOT_FOUND}"),
        (3, _) => bail!("Enumeration not supported on this database."),
        _ => Err(ran.failure("Unexpected failure!")),
    }
}

impl Query {
    fn command(&self) -> Result<Tool> {
        let mut getent = Tool::require("getent")?;
        if let Some(service) = &self.service {
            getent = getent.with(["-s", service]);
        }
        let words = Vec::from_iter([&self.database].into_iter().chain(&self.key));
        // Only where it is needed, as musl's getent doesn't know `--`.
        let looks_like_option = words.iter().any(|word| word.starts_with('-'));
        Ok(getent.with(looks_like_option.then_some("--")).with(words))
    }

    fn entries(&self, output: &str) -> Map {
        let colon = SPLIT_AT_COLONS.contains(&self.database.as_str()).then_some(":");
        let mut entries = Map::new();
        for line in output.lines() {
            let fields: Vec<_> = match self.split.as_deref().or(colon) {
                Some(separator) => line.split(separator).collect(),
                None => line.split_whitespace().collect(),
            };
            if let Some((name, others)) = fields.split_first() {
                add(&mut entries, name, others.to_vec().into());
            }
        }
        entries
    }
}

/// A name's second entry turns its list of fields into a list of entries.
fn add(entries: &mut Map, name: &str, entry: Value) {
    match entries.get_mut(name) {
        Some(Value::List(earlier)) if matches!(earlier.first(), Some(Value::List(_))) => earlier.push(entry),
        Some(first) => *first = [first.clone(), entry].into(),
        None => drop(entries.insert(name, entry)),
    }
}
