//! The sandbox with real components in it.

#[path = "../../../../tests/plugins/built.rs"]
mod built;
mod cache;
mod callbacks;
mod engine;
mod filters;
mod imports;
mod lookups;
mod modules;
