use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Ceilings;
use drover_value::{Author, Diagnostic, Map, Origin, Result, Value, Warn};
use drover_yaml::Position;
use parking_lot::Mutex;

use crate::{json, vault, yaml};

/// The one way in for a project's files. `author` is always whoever asks for the file: it must be
/// within their ceiling, and is theirs unless it lies in a role that has one.
pub struct Loader {
    pub ceilings: Arc<Ceilings>,
    warn: Warn,
    documents: Mutex<HashMap<(PathBuf, Author), Value>>,
}

impl Loader {
    pub fn new(warn: Warn) -> Self {
        Self::under(Arc::default(), warn)
    }

    pub fn under(ceilings: Arc<Ceilings>, warn: Warn) -> Self {
        Self { ceilings, warn, documents: Mutex::default() }
    }

    /// Reads a file as JSON, or else as YAML. An empty file is null. Every string is trusted and
    /// knows its place, keys too, except under `!unsafe`.
    ///
    /// A file is read once: later changes to it aren't seen until [`forget`](Self::forget).
    pub fn load(&self, path: &Path, author: &Author) -> Result<Value> {
        // Held while parsing, so that hosts that want the same file share one reading and its warnings.
        let mut documents = self.documents.lock();
        let key = (path.to_owned(), author.clone());
        if let Some(document) = documents.get(&key) {
            return Ok(document.clone());
        }
        let document = self.parse(&self.read_source(path, author)?)?;
        documents.insert(key, document.clone());
        Ok(document)
    }

    /// Lets every file be read anew.
    pub fn forget(&self) {
        self.documents.lock().clear();
    }

    pub fn load_variables(&self, path: &Path, author: &Author) -> Result<Map> {
        let variables = self.load_mapping(path, author)?;
        self.ceilings.check_definitions(&self.ceilings.author_of(path, author), &variables)?;
        Ok(variables)
    }

    /// Loads a file that holds a mapping, or nothing.
    pub fn load_mapping(&self, path: &Path, author: &Author) -> Result<Map> {
        match self.load(path, author)? {
            Value::Map(variables) => Ok(variables),
            Value::Fault(fault) => Err(fault.cause.clone()),
            empty if !empty.is_truthy() => Ok(Map::new()),
            other => {
                let file = Origin::new(path, String::new(), author.clone());
                let message = format!("a file of variables must hold a mapping, not a {}", other.type_name());
                Err(Diagnostic::new(message)
                    .at(other.origin())
                    .at(&file)
                    .hint("write each variable as `name: value`"))
            }
        }
    }

    /// Like [`load`](Self::load), for text that is already in memory, and without the cache.
    pub fn parse(&self, source: &Origin) -> Result<Value> {
        match json::read(source) {
            Some(document) => Ok(document),
            None => yaml::read(source, &self.warn),
        }
    }

    /// A file's text exactly as it is, with its line endings and any byte order mark.
    pub fn read_source(&self, path: &Path, author: &Author) -> Result<Origin> {
        self.ceilings.check_file(path, author)?;
        let bytes = std::fs::read(path)
            .map_err(|error| Diagnostic::new(format!("could not read '{}': {error}", path.display())))?;
        self.source(path, bytes, author)
    }

    /// Like [`read_source`](Self::read_source), for a file that has been read already.
    pub fn source(&self, path: &Path, bytes: Vec<u8>, author: &Author) -> Result<Origin> {
        let author = self.ceilings.author_of(path, author);
        match String::from_utf8(self.decrypt(path, bytes)?) {
            Ok(text) => Ok(Origin::new(path, text, author)),
            Err(error) => {
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                let Position { line, column } = Position::of_offset(&text, error.utf8_error().valid_up_to());
                Err(Diagnostic::new("the file is not UTF-8 text")
                    .at(&Origin::new(path, text, author).at(line, column))
                    .hint("save it as UTF-8"))
            }
        }
    }

    pub fn decrypt(&self, path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>> {
        vault::open_file(path, bytes)
    }
}
