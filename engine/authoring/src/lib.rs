//! Makes new plugin folders, and builds them with each language's toolchain.

mod component;
mod languages;
mod project;
mod scaffold;
mod sdk;
mod toolchain;

pub use languages::Language;
pub use project::Project;
pub use scaffold::create;
