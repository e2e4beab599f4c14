//! drover among the tools that surround Ansible, each of them the real one.

mod molecule;
mod packages;
mod registry;
mod runner;
mod terminal;

use std::path::{Path, PathBuf};

use drover_tests::Project;

/// One that `scripts/setup --tests` has installed.
fn tool(name: &str) -> PathBuf {
    drover_bundle::toolchains().join("tools/bin").join(name)
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn copy_of(folder: &str) -> Project {
    Project::copy_of(&checkout().join("tests/ecosystem").join(folder))
}
