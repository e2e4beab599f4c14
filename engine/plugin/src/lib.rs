//! Plugin packages, their manifests, and the engine's side of the contract in `wit/`.
//!
//! Nothing here depends on wasmtime: the engine reaches it through [`Sandbox`] alone.

mod arguments;
mod artifact;
mod catalog;
pub mod contract;
pub mod event;
mod kind;
mod manifest;
mod package;
mod plugin;
mod policy;
mod sandbox;
mod script;
mod services;

pub use arguments::{Findings, check_specification, convert_argument};
pub use artifact::{Artifact, Platform};
pub use catalog::{Bounded, Catalog, Located, ScriptFile, Scripts, Shelf, home_of};
pub use kind::Kind;
pub use manifest::{
    Declaration, Half, IniEntry, MANIFEST_SECTION, Manifest, Parameter, Place, RequiredIf, Type,
    manifest_parts,
};
pub use package::{Index, Package, Precompiled};
pub use plugin::Plugin;
pub use policy::{Binding, Confinement, Policy};
pub use sandbox::{Callback, Instances, Modes, Permit, Sandbox};
pub use script::{Bundle, Packed, Script, Sources};
pub use services::{
    Attachment, Attempt, Channel, Color, Console, Content, Delimiters, LOG_BYTES, Level, Log,
    MESSAGE_OVERHEAD, Newline, Project, RenderOptions, Target, is_among,
};
