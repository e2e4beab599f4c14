//! The terminal, for callbacks.

pub use crate::bindings::wit::display::{Channel, Color, annotate, colored, columns, write};

/// Writes a line to stdout.
pub fn line(text: &str, color: Option<Color>) {
    write(Channel::Stdout, text, color);
    write(Channel::Stdout, "\n", None);
}
