//! Dates and times as Python's `datetime` writes and reads them, in the C locale.

mod read;
mod write;

use jiff::civil::DateTime;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    pub civil: DateTime,
    /// Seconds east of UTC, or nothing for a time that knows no zone.
    pub offset: Option<i32>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("'{0}' is a bad directive in the format")]
    BadDirective(String),
    #[error("the format has '%{0}' twice")]
    Repeated(char),
    #[error("time data '{text}' does not match format '{format}'")]
    Mismatch { text: String, format: String },
    #[error("unconverted data remains: {0}")]
    Remains(String),
    #[error("'%G' and '%V' need each other and a weekday")]
    IncompleteWeek,
    #[error(transparent)]
    Range(#[from] jiff::Error),
}
