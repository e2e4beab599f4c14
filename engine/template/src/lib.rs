//! Jinja templates, evaluated as Ansible evaluates them. `docs/templates.md` has the rules.
//!
//! minijinja parses a template (`syntax`), and the tree is evaluated here (`render`) on objects
//! that behave as Python's do (`object`).

mod arguments;
mod callables;
mod condition;
mod depth;
mod file;
mod filters;
mod finalize;
mod format;
mod globals;
mod guarded;
mod lookup;
mod marker;
mod mentions;
mod methods;
mod notes;
mod object;
mod predicates;
mod provenance;
mod render;
mod scope;
mod syntax;
mod templar;

pub use callables::{built_in_names, short_name};
pub use file::FileOptions;
pub use mentions::{Mention, Writing, mentions};
pub use notes::Notes;
pub use scope::{Callable, Manner, Plugins, Scope, Variables};
pub use templar::{Extensions, Manners, Templar};
