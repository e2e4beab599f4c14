//! Builds the sampler package. The sandbox's tests and the end-to-end tests share this file.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub static SAMPLER: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = drover_bundle::guest_cargo().unwrap();
    cargo.args(["build", "--quiet", "--profile", "plugin", "-p", "drover-sampler"]);
    assert!(cargo.status().unwrap().success(), "the sampler doesn't build");
    Path::new(drover_bundle::GUEST_DIRECTORY).join("wasm32-unknown-unknown/plugin/drover_sampler.wasm")
});
