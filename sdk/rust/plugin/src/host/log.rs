//! Messages for the user. This crate's [`println!`](crate::println) writes them too.

use crate::bindings::wit::log::{Level, write};

/// Shown from `-vvv`.
pub fn debug(message: &str) {
    write(Level::Debug, message);
}

/// Shown from `-v`.
pub fn info(message: &str) {
    write(Level::Info, message);
}

/// Always shown, once for each distinct text.
pub fn warning(message: &str) {
    write(Level::Warning, message);
}

/// Shown at any verbosity.
pub fn announce(message: &str) {
    crate::bindings::wit::log::announce(message);
}

/// Has a module's secret masked in all output. False means that it won't be.
#[must_use]
pub fn hide(secret: &str) -> bool {
    crate::bindings::wit::log::hide(secret)
}
