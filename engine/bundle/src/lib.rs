//! The agents and the bundled plugins, built and embedded.

mod toolchain;

use std::path::Path;
use std::process::Command;

use drover_plugin::{Index, Kind, Package, Precompiled};
use drover_value::{Diagnostic, Result};
pub use toolchain::toolchains;

/// An executable, which on Linux is static.
pub struct Agent {
    pub target: &'static str,
    pub bytes: &'static [u8],
    /// SHA-256, in hexadecimal.
    pub digest: &'static str,
}

pub static AGENTS: &[Agent] = include!(concat!(env!("OUT_DIR"), "/agents.rs"));

/// Where [`guest_cargo`] builds. A component lands in `wasm32-unknown-unknown/PROFILE` below it.
pub static GUEST_DIRECTORY: &str = env!("DROVER_GUEST_DIRECTORY");

/// The crates of the bundled plugins, with spaces between them.
pub static GUEST_CRATES: &str = env!("DROVER_GUEST_CRATES");

struct Embedded {
    name: &'static str,
    bytes: &'static [u8],
    digest: &'static str,
    collection: Option<&'static str>,
    plugins: &'static [(Kind, &'static [&'static str])],
    precompiled: Option<Precompiled>,
}

static PACKAGES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/packages.rs"));

/// It is no plugin of its own.
const LAUNCHER: &str = "launcher";

static PYTHON: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/python.wasm"));

/// The files of the `ansible` package that modules use, by their paths in it.
pub static PYTHON_API: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/api.rs"));

fn package(&Embedded { name, bytes, digest, collection, plugins, precompiled }: &Embedded) -> Package {
    Package::indexed(name, bytes, digest, Index { collection, plugins, precompiled })
}

/// The bundled packages. No manifest is read until one of its plugins is used.
pub fn packages() -> Result<Vec<Package>> {
    Ok(PACKAGES.iter().filter(|embedded| embedded.name != LAUNCHER).map(package).collect())
}

/// Starts modules outside the sandbox.
pub fn launcher() -> Package {
    package(PACKAGES.iter().find(|embedded| embedded.name == LAUNCHER).expect("it is built with the plugins"))
}

/// The interpreter of Python plugins, if its toolchain was there when this was built.
pub fn python() -> Option<Package> {
    let index = Index { collection: None, plugins: &[], precompiled: None };
    (!PYTHON.is_empty()).then(|| Package::indexed("python", PYTHON, env!("DROVER_PYTHON_DIGEST"), index))
}

/// Cargo, set up to build components as the bundled ones are built, for tests that need plugins of
/// their own. Add `build --profile plugin -p NAME`.
pub fn guest_cargo() -> Result<Command> {
    guest_cargo_in(Path::new(GUEST_DIRECTORY))
}

/// The same, building into another folder.
pub fn guest_cargo_in(directory: &Path) -> Result<Command> {
    toolchain::guest_cargo(directory).map_err(Diagnostic::new)
}
