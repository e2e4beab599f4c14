//! Plugin packages, their manifests, and the engine's side of the contract in `wit/`.
//!
//! Nothing here depends on wasmtime: the engine reaches it through [`Sandbox`] alone.

pub mod event;
mod sandbox;
mod services;

pub use sandbox::{Artifact, Callback, Instances, Modes, Sandbox};
pub use services::{
    Attachment, Channel, Color, Console, Content, Delimiters, Level, Log, Newline, Project, RenderOptions, Target,
};
