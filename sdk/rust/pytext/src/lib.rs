//! Python's text formats, which Ansible's output and templates expose.

mod lines;
mod repr;

pub use lines::split_lines;
pub use repr::{repr_bytes, repr_float, repr_str};
