use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use drover_grants::Ceilings;
use drover_value::{Author, Diagnostic, Fault, Map, Origin, Result, Value, Warn};
use drover_yaml::Position;
use parking_lot::Mutex;

use crate::{Keyring, json, yaml};

/// The one way in for a project's files. `author` is always whoever asks for the file: it must be
/// within their ceiling, and is theirs unless it lies in a role that has one.
pub struct Loader {
    pub ceilings: Arc<Ceilings>,
    pub duplicate_keys: DuplicateKeys,
    pub(crate) warn: Warn,
    keyring: Arc<Keyring>,
    documents: Mutex<HashMap<(PathBuf, Author), Value>>,
}

/// What a key that a YAML mapping has twice leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuplicateKeys {
    Warn,
    Error,
    Ignore,
}

impl Loader {
    pub fn new(warn: Warn) -> Self {
        Self::under(Arc::default(), warn)
    }

    pub fn under(ceilings: Arc<Ceilings>, warn: Warn) -> Self {
        Self {
            ceilings,
            duplicate_keys: DuplicateKeys::Warn,
            warn,
            keyring: Arc::default(),
            documents: Mutex::default(),
        }
    }

    pub fn with_keyring(self, keyring: Keyring) -> Self {
        Self { keyring: Arc::new(keyring), ..self }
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
        let document = json::read(source, self).map_or_else(|| yaml::read(source, self), Ok)?;
        self.hide_if_secret(source, &document);
        Ok(document)
    }

    /// For a program's output, which can't be YAML.
    pub fn parse_json(&self, source: &Origin) -> Option<Value> {
        json::read(source, self)
    }

    pub fn parse_toml(&self, source: &Origin) -> Result<Map> {
        crate::toml::read(source).inspect(|table| self.hide_if_secret(source, &table.clone().into()))
    }

    fn hide_if_secret(&self, source: &Origin, document: &Value) {
        if source.source.is_secret {
            (self.keyring.hide)(document);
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
        let origin = if drover_vault::is_encrypted(&bytes) { Origin::secret } else { Origin::new };
        let bytes = self.decrypt(path, bytes, author)?;
        let author = self.ceilings.author_of(path, author);
        match String::from_utf8(bytes) {
            Ok(text) => Ok(origin(path, text, author)),
            Err(error) => {
                let text = String::from_utf8_lossy(error.as_bytes()).into_owned();
                let Position { line, column } = Position::of_offset(&text, error.utf8_error().valid_up_to());
                Err(Diagnostic::new("the file is not UTF-8 text")
                    .at(&origin(path, text, author).at(line, column))
                    .hint("save it as UTF-8"))
            }
        }
    }

    /// A file's contents, opened if they are a vault.
    pub fn decrypt(&self, path: &Path, bytes: Vec<u8>, author: &Author) -> Result<Vec<u8>> {
        if !drover_vault::is_encrypted(&bytes) {
            return Ok(bytes);
        }
        let opened =
            self.may_open(&self.ceilings.author_of(path, author)).and_then(|()| self.keyring.open(&bytes));
        opened
            .map(|(text, _)| text)
            .map_err(|cause| cause.at(&Origin::new(path, String::new(), author.clone())))
    }

    pub(crate) fn sealed(&self, ciphertext: &str, origin: &Origin) -> Value {
        match self.may_open(&origin.source.author) {
            Ok(()) => self.keyring.sealed(ciphertext, origin).into(),
            Err(cause) => Fault::from(cause.at(origin)).into(),
        }
    }

    /// Vaults are often public, so whoever may have a copy of one opened can read them all.
    fn may_open(&self, author: &Author) -> Result<()> {
        self.ceilings.reserve(author, "open a vault")
    }
}
