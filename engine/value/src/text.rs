use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::Origin;

/// A string, and whether it may be evaluated.
///
/// Only text that a person wrote in a playbook, role, inventory or command line is *trusted*: it
/// knows its origin, and so its author. Results, facts and whatever a template or plugin produces
/// are plain data, braces or not. Every conversion from a Rust string gives plain data.
#[derive(Clone)]
pub struct Text {
    text: Arc<str>,
    origin: Option<Arc<Origin>>,
}

impl Text {
    pub fn trusted(text: impl Into<Arc<str>>, origin: Origin) -> Self {
        Self { text: text.into(), origin: Some(Arc::new(origin)) }
    }

    /// A piece of this text, or one derived from it alone, with the same trust.
    pub fn derive(&self, text: impl Into<Arc<str>>) -> Self {
        Self { text: text.into(), origin: self.origin.clone() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn shared(&self) -> &Arc<str> {
        &self.text
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    /// Whether reading this text means evaluating it: it is trusted, and has Jinja's delimiters.
    pub fn is_template(&self) -> bool {
        self.origin.is_some() && (self.text.starts_with("#jinja2:") || has_delimiter(&self.text))
    }
}

fn has_delimiter(text: &str) -> bool {
    let follows = |at: usize| matches!(text.as_bytes().get(at + 1), Some(b'{' | b'%' | b'#'));
    text.match_indices('{').any(|(at, _)| follows(at))
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl<T: Into<Arc<str>>> From<T> for Text {
    fn from(text: T) -> Self {
        Self { text: text.into(), origin: None }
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
