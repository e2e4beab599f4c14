use std::fmt::{self, Debug, Display, Formatter};

use crate::bindings::wit::types::Failure;
use crate::{Map, Marker, Value};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. `?` makes one from any standard error, and from a [`Marker`].
pub struct Error(Box<Details>);

#[derive(Default)]
struct Details {
    message: String,
    hint: Option<String>,
    keys: Map,
    marker: Option<Marker>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    /// Adds what the user can do about it.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a key, such as `rc`, to the result of a module that fails with this error.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.keys.insert(key, value);
        self
    }

    /// Puts what was being done before the message.
    #[must_use]
    pub fn context(mut self, context: impl Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The marker whose use caused this. It becomes the call's result, so `default` can catch it.
    pub fn marker(&self) -> Option<&Marker> {
        self.0.marker.as_ref()
    }

    /// The failed result that this stands for, where a bare failure can't carry it.
    pub(crate) fn to_module_result(&self) -> Option<Map> {
        if self.0.keys.is_empty() {
            return None;
        }
        let mut result = self.0.keys.clone().with("failed", true).with("msg", self.message());
        result.extend(self.0.hint.as_deref().map(|hint| ("hint", hint)));
        Some(result)
    }

    pub(crate) fn from_failure(Failure { message, hint }: Failure) -> Self {
        Self(Box::new(Details { message, hint, ..Details::default() }))
    }

    pub(crate) fn into_failure(self) -> Failure {
        Failure { message: self.0.message, hint: self.0.hint }
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}

impl From<Marker> for Error {
    fn from(marker: Marker) -> Self {
        let mut error = Self::new(marker.reason());
        error.0.marker = Some(marker);
        error
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.message())
    }
}

impl Debug for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

/// Explains an error, or turns `None` into one.
pub trait Context<T>: Sized {
    /// Like [`context`](Self::context), with the text made only on failure.
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T>;

    fn context(self, context: impl Display) -> Result<T> {
        self.with_context(|| context)
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| error.into().context(context()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<C: Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.ok_or_else(|| Error::new(context().to_string()))
    }
}

/// Makes an [`Error`] from a format string.
#[macro_export]
macro_rules! error {
    ($($format:tt)+) => { $crate::Error::new(::std::format!($($format)+)) };
}

/// Returns an [`Error`] made from a format string.
#[macro_export]
macro_rules! bail {
    ($($format:tt)+) => { return ::std::result::Result::Err($crate::error!($($format)+)) };
}
