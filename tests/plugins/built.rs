//! Builds the packages beside this file. The sandbox's tests and the end-to-end tests share it.

use std::path::{Path, PathBuf};

pub fn package(name: &str) -> PathBuf {
    let mut cargo = drover_bundle::guest_cargo().unwrap();
    cargo.args(["build", "--quiet", "--profile", "plugin", "-p", &format!("drover-{name}")]);
    // With the bundled ones, the shared libraries have the same features and are not built again.
    cargo.args(drover_bundle::GUEST_CRATES.split(' ').flat_map(|name| ["-p", name]));
    assert!(cargo.status().unwrap().success(), "the package '{name}' doesn't build");
    Path::new(drover_bundle::GUEST_DIRECTORY)
        .join(format!("wasm32-unknown-unknown/plugin/drover_{name}.wasm"))
}
