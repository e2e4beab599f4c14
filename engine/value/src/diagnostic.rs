use std::fmt;
use std::sync::Arc;

use crate::Origin;

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// An error or warning for the user: its cause, where it is, and what to do about it.
///
/// `Display` gives the whole report, with the line quoted.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: String,
    pub origin: Option<Origin>,
    pub hint: Option<String>,
    pub class: Class,
}

/// The errors that are handled in a way of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Other,
    /// The input is well formed, but names something that doesn't exist. The exit code differs.
    NotFound,
    /// The input may be sound, but this command lacks a password for it, or leave to run it.
    Withheld,
    /// A plugin or role went beyond its rights. No plugin gets the chance to swallow this.
    Denied,
    /// A warning about something that Ansible is going to remove.
    Deprecation,
    /// Its line may hold a secret, and is not quoted.
    Private,
}

impl Diagnostic {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), origin: None, hint: None, class: Class::Other }
    }

    pub fn not_found(message: impl fmt::Display) -> Self {
        Self { class: Class::NotFound, ..Self::new(message) }
    }

    pub fn withheld(message: impl fmt::Display) -> Self {
        Self { class: Class::Withheld, ..Self::new(message) }
    }

    pub fn denied(message: impl fmt::Display) -> Self {
        Self { class: Class::Denied, ..Self::new(message) }
    }

    pub fn deprecation(message: impl fmt::Display) -> Self {
        Self { class: Class::Deprecation, ..Self::new(message) }
    }

    pub fn is_denial(&self) -> bool {
        self.class == Class::Denied
    }

    /// Gives the place, unless a more exact one is already known.
    pub fn at<'a>(mut self, origin: impl Into<Option<&'a Origin>>) -> Self {
        if self.origin.is_none() {
            let unquoted = |origin: &Origin| {
                Origin::secret(&origin.source.path, String::new(), origin.source.author.clone())
                    .at(origin.line, origin.column)
            };
            self.origin =
                origin.into().map(if self.class == Class::Private { unquoted } else { Origin::clone });
        }
        self
    }

    pub fn hint(mut self, remedy: impl Into<String>) -> Self {
        self.hint = Some(remedy.into());
        self
    }

    /// Hints at the candidate that `name` most likely misspells, if any is close.
    pub fn suggest(self, name: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let tolerance = (name.len() / 4).clamp(1, 3);
        let nearest = candidates
            .into_iter()
            .map(|candidate| (strsim::osa_distance(name, candidate.as_ref()), candidate))
            .filter(|(distance, _)| (1..=tolerance).contains(distance))
            .min_by_key(|(distance, _)| *distance);
        match nearest {
            Some((_, candidate)) => self.hint(format!("did you mean '{}'?", candidate.as_ref())),
            None => self,
        }
    }

    /// Says what was being done: `context: message`.
    pub fn during(mut self, context: impl fmt::Display) -> Self {
        self.message = format!("{context}: {}", self.message);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)?;
        if let Some(origin) = &self.origin {
            write!(out, "\nOrigin: {origin}")?;
            if let Some(excerpt) = origin.excerpt() {
                write!(out, "\n\n{excerpt}")?;
            }
        }
        match &self.hint {
            Some(hint) => write!(out, "\nhint: {hint}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// Where code that can carry on sends its warnings.
pub type Warn = Arc<dyn Fn(Diagnostic) + Send + Sync>;
