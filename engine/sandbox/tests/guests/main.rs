//! The sandbox with real components in it.

mod cache;
mod callbacks;
mod engine;
mod filters;
mod imports;
mod lookups;
mod modules;
#[path = "../../../../tests/plugins/sampler.rs"]
mod sampler;
