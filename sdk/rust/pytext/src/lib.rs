//! Python's text formats, which Ansible's output and templates expose.

mod lines;
mod os_text;
mod repr;
mod words;

pub use lines::split_lines;
pub use os_text::{decode_os_text, encode_os_text};
pub use repr::{repr_bytes, repr_float, repr_str};
pub use words::{End, is_space, split};
