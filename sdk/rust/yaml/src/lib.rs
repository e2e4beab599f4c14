//! YAML 1.1, read as Ansible reads it.
//!
//! The syntax is `granit-parser`'s, which follows YAML 1.2. This crate adds YAML 1.1's scalars, tags
//! and merge keys, and bridges the places where Ansible's parser takes more, or less.

mod compose;
mod dialect;
mod error;
mod mapping;
mod node;
mod number;
mod scalar;
mod tag;
mod timestamp;

pub use error::Error;
pub use node::{Data, Document, Node, Position};
pub use scalar::{is_ambiguous, spell_float};

/// How deeply lists and mappings may nest, counting what aliases bring in.
pub const MAX_DEPTH: usize = 200;

/// Reads a text that holds at most one document. One that holds none reads as null.
pub fn parse(text: &str) -> Result<Document, Error> {
    let mut documents = parse_all(text)?.into_iter();
    let first = documents.next().unwrap_or_default();
    match documents.next() {
        None => Ok(first),
        Some(second) => Err(Error::new("expected one document, but found another", second.start)
            .hint("remove this `---`, or move what follows it to a file of its own")),
    }
}

/// Reads every document of a text.
pub fn parse_all(text: &str) -> Result<Vec<Document>, Error> {
    let mut text = dialect::Text::new(text)?;
    loop {
        match compose::documents(text.as_str()) {
            Ok(documents) => return Ok(documents),
            Err(error) if text.repair(&error) => {}
            Err(error) => return Err(error.explained(text.as_str())),
        }
    }
}
