//! Regular expressions with the syntax and behaviour of Python's `re`.
//!
//! Positions are byte offsets. For lines that may not be UTF-8, which Python matches as bytes,
//! decode them with `drover_pytext::decode_os_text` and pass [`Flags::ASCII`].

mod escapes;
mod flags;
mod matches;
mod regex;
mod replacement;
mod translate;

pub use flags::Flags;
pub use matches::Match;
pub use regex::Regex;
pub use replacement::Replacement;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// In a pattern or a replacement. The position counts characters.
    #[error("{problem} at position {position}")]
    Syntax { problem: String, position: usize },
    /// The pattern can't be compiled, or backtracks without end.
    #[error("{0}")]
    Engine(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// `re.escape`.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if "()[]{}?*+-|^$\\.&~# \t\n\r\x0b\x0c".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
