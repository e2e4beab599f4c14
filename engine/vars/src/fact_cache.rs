//! Facts that outlive a run, in the files of Ansible's `jsonfile` cache.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use drover_value::{Diagnostic, Map, Timestamp, Value, Warn};
use parking_lot::Mutex;

const PAYLOAD: &str = "__payload__";
const TYPE: &str = "__ansible_type";

pub struct FactCache {
    folder: PathBuf,
    prefix: String,
    lifetime: Option<Duration>,
    /// Whether files have the form of ansible-core 2.19 and later.
    wrapped: bool,
    warn: Warn,
    /// Under their own names, as modules returned them.
    facts: Mutex<HashMap<Arc<str>, Map>>,
}

impl FactCache {
    pub fn open(settings: &drover_settings::Inventory, warn: Warn) -> drover_value::Result<Option<Self>> {
        if !settings.caches_facts {
            return Ok(None);
        }
        let folder = settings.fact_cache.clone().ok_or_else(|| {
            Diagnostic::new("the jsonfile fact cache has no folder")
                .hint("set [defaults] fact_caching_connection")
        })?;
        let made = fs::create_dir_all(&folder);
        made.map_err(|error| {
            Diagnostic::new(format!("can't make the fact cache {}: {error}", folder.display()))
        })?;
        let wrapped = settings.fact_cache_metadata;
        Ok(Some(Self {
            prefix: format!("{}{}", settings.fact_cache_prefix, if wrapped { "s1_" } else { "" }),
            lifetime: (settings.fact_cache_seconds > 0)
                .then(|| Duration::from_secs(settings.fact_cache_seconds)),
            facts: Mutex::default(),
            folder,
            wrapped,
            warn,
        }))
    }

    /// A file that can't be read counts as expired, with a warning.
    pub(crate) fn get(&self, host: &Arc<str>) -> Map {
        self.recall(&mut self.facts.lock(), host).clone()
    }

    fn recall<'a>(&self, known: &'a mut HashMap<Arc<str>, Map>, host: &Arc<str>) -> &'a mut Map {
        known.entry(host.clone()).or_insert_with(|| self.attempt("read", host, self.read(host)))
    }

    pub(crate) fn add(&self, host: &Arc<str>, facts: &Map) {
        // Held while writing, since several hosts' tasks may delegate facts to this one.
        let mut known = self.facts.lock();
        let all = self.recall(&mut known, host);
        all.update(facts);
        self.attempt("write", host, self.write(host, all));
    }

    pub(crate) fn clear(&self, host: &Arc<str>) {
        self.facts.lock().insert(host.clone(), Map::new());
        self.attempt("clear", host, self.path(host).and_then(fs::remove_file));
    }

    fn attempt<T: Default>(&self, verb: &str, host: &str, outcome: io::Result<T>) -> T {
        outcome.unwrap_or_else(|error| {
            if verb == "write" || error.kind() != io::ErrorKind::NotFound {
                let folder = self.folder.display();
                (self.warn)(Diagnostic::new(format!(
                    "Can't {verb} the cached facts of '{host}' in {folder}: {error}"
                )));
            }
            T::default()
        })
    }

    fn path(&self, host: &str) -> io::Result<PathBuf> {
        match host.contains('/') {
            true => Err(io::Error::other("its name has a '/'")),
            false => Ok(self.folder.join(format!("{}{host}", self.prefix))),
        }
    }

    fn read(&self, host: &str) -> io::Result<Map> {
        let path = self.path(host)?;
        let age = path.metadata()?.modified()?.elapsed().unwrap_or_default();
        if self.lifetime.is_some_and(|lifetime| age > lifetime) {
            return Ok(Map::new());
        }
        let mut document: Value = serde_json::from_slice(&fs::read(path)?)?;
        if let Some(payload) =
            document.as_map().and_then(|outer| outer.get(PAYLOAD)?.as_str()).filter(|_| self.wrapped)
        {
            document = untagged(&serde_json::from_str(payload)?)?;
        }
        document.as_map().cloned().ok_or_else(|| io::Error::other("it holds no mapping"))
    }

    fn write(&self, host: &str, facts: &Map) -> io::Result<()> {
        let mut text = serde_json::to_string(&Value::from(facts.clone()))?;
        // With such a key, a target could have Ansible take its text for a trusted template.
        if text.contains(&format!("\"{TYPE}\":")) {
            return Err(io::Error::other(format!("they have the key {TYPE}")));
        }
        if self.wrapped {
            text = serde_json::json!({PAYLOAD: text}).to_string();
        }
        let mut draft =
            tempfile::Builder::new().permissions(Permissions::from_mode(0o644)).tempfile_in(&self.folder)?;
        draft.write_all(text.as_bytes())?;
        Ok(draft.persist(self.path(host)?).map(drop)?)
    }
}

/// Ansible wraps values to say where they came from. None is trusted here.
fn untagged(value: &Value) -> io::Result<Value> {
    let entries = match value {
        Value::List(items) => return items.iter().map(untagged).collect(),
        Value::Map(entries) => entries,
        scalar => return Ok(scalar.clone()),
    };
    let Some(kind) = entries.get(TYPE) else {
        return entries
            .iter()
            .map(|(key, item)| Ok((key.clone(), untagged(item)?)))
            .collect::<io::Result<Map>>()
            .map(Value::Map);
    };
    match (entries.get("value"), entries.get("iso8601").and_then(Value::as_str)) {
        (Some(inner), _) => untagged(inner),
        (_, Some(time)) => Ok(Value::Timestamp(Timestamp(time.into()))),
        _ => Err(io::Error::other(format!("it has a value of the type {kind}"))),
    }
}
