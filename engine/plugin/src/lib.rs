//! Plugin packages, their manifests, and the engine's side of the contract in `wit/`.
//!
//! Nothing here depends on wasmtime: the engine reaches it through [`Sandbox`] alone.

mod arguments;
mod catalog;
pub mod event;
mod kind;
mod manifest;
mod package;
mod plugin;
mod sandbox;
mod services;

pub use catalog::Catalog;
pub use kind::Kind;
pub use manifest::{Declaration, Half, IniEntry, Manifest, Parameter, RequiredIf, Type};
pub use package::{Index, Package};
pub use plugin::Plugin;
pub use sandbox::{Artifact, Callback, Instances, Modes, Sandbox};
pub use services::{
    Attachment, Channel, Color, Console, Content, Delimiters, Level, Log, Newline, Project, RenderOptions,
    Target,
};
