use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::{Origin, Result};

/// A string, and whether it may be evaluated.
///
/// Only text that a person wrote in a playbook, role, inventory or command line is *trusted*: it
/// knows its origin, and so its author. Results, facts and whatever a template or plugin produces
/// are plain data, braces or not. Every conversion from a Rust string gives plain data.
#[derive(Clone)]
pub struct Text {
    text: Arc<str>,
    provenance: Option<Arc<Provenance>>,
}

type Opener = Box<dyn Fn(&str) -> Result<Arc<str>> + Send + Sync>;

enum Provenance {
    Written(Origin),
    /// The text is a vault, and is opened where a template would be evaluated.
    Sealed(Origin, Opener),
    /// It came out of this vault, and is plain data.
    Opened(Arc<str>),
    /// A filter made this vault of it.
    Wrapped(Arc<str>),
}

impl Text {
    pub fn trusted(text: impl Into<Arc<str>>, origin: Origin) -> Self {
        Self::with(text, Provenance::Written(origin))
    }

    pub fn sealed(
        ciphertext: &str,
        origin: Origin,
        open: impl Fn(&str) -> Result<Arc<str>> + Send + Sync + 'static,
    ) -> Self {
        Self::with(ciphertext, Provenance::Sealed(origin, Box::new(open)))
    }

    fn with(text: impl Into<Arc<str>>, provenance: Provenance) -> Self {
        Self { text: text.into(), provenance: Some(Arc::new(provenance)) }
    }

    /// A piece of this text, or one derived from it alone, with the same trust. A vault has no pieces.
    pub fn derive(&self, text: impl Into<Arc<str>>) -> Self {
        match self.provenance.as_deref() {
            Some(Provenance::Sealed(..)) => self.clone(),
            Some(Provenance::Written(_)) => Self { text: text.into(), provenance: self.provenance.clone() },
            _ => text.into().into(),
        }
    }

    pub fn is_sealed(&self) -> bool {
        matches!(self.provenance.as_deref(), Some(Provenance::Sealed(..)))
    }

    /// Whether it is an inline vault, or the whole text of one.
    pub fn is_vaulted(&self) -> bool {
        matches!(self.provenance.as_deref(), Some(Provenance::Sealed(..) | Provenance::Opened(_)))
    }

    pub fn wrapped(text: &str, ciphertext: &str) -> Self {
        Self::with(text, Provenance::Wrapped(ciphertext.into()))
    }

    /// The vault that holds this text.
    pub fn ciphertext(&self) -> Option<&Arc<str>> {
        match self.provenance.as_deref()? {
            Provenance::Written(_) => None,
            Provenance::Sealed(..) => Some(&self.text),
            Provenance::Opened(vault) | Provenance::Wrapped(vault) => Some(vault),
        }
    }

    /// What it holds, if it is sealed.
    pub fn open(&self) -> Option<Result<Self>> {
        let Provenance::Sealed(_, open) = self.provenance.as_deref()? else { return None };
        Some(open(&self.text).map(|text| Self::with(text, Provenance::Opened(self.text.clone()))))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn shared(&self) -> &Arc<str> {
        &self.text
    }

    pub fn origin(&self) -> Option<&Origin> {
        match self.provenance.as_deref()? {
            Provenance::Written(origin) | Provenance::Sealed(origin, _) => Some(origin),
            Provenance::Opened(_) | Provenance::Wrapped(_) => None,
        }
    }

    /// Whether reading this text means evaluating it: it is sealed, or trusted with Jinja's delimiters.
    pub fn is_template(&self) -> bool {
        match self.provenance.as_deref() {
            Some(Provenance::Written(_)) => self.has_delimiters(),
            Some(Provenance::Sealed(..)) => true,
            _ => false,
        }
    }

    pub fn has_delimiters(&self) -> bool {
        let follows = |at: usize| matches!(self.as_bytes().get(at + 1), Some(b'{' | b'%' | b'#'));
        self.starts_with("#jinja2:") || self.match_indices('{').any(|(at, _)| follows(at))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<T: Into<Arc<str>>> From<T> for Text {
    fn from(text: T) -> Self {
        Self { text: text.into(), provenance: None }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Text {}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.text, out)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text, out)
    }
}
