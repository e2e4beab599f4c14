//! Runs cargo from inside a build or a test. The build script shares this file.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const GUEST_TARGET: &str = "wasm32-unknown-unknown";

/// What cargo and clippy pass down for the outer build, and would change or rebuild the inner one.
const OUTER_SETTINGS: [&str; 5] =
    ["RUSTC_WRAPPER", "RUSTC_WORKSPACE_WRAPPER", "RUSTFLAGS", "CLIPPY_ARGS", "OUT_DIR"];
const OUTER_PREFIXES: [&str; 4] = ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_MANIFEST_", "CARGO_PKG_"];

/// Builds into a folder of its own, because the outer cargo holds the lock on the usual one.
pub fn nested_cargo(directory: &Path, target: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if OUTER_SETTINGS.contains(&&*text) || OUTER_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(&name);
        }
    }
    cargo.env("CARGO_TARGET_DIR", directory).env("CARGO_BUILD_BUILD_DIR", directory);
    // Empty, not unset: flags from a user's configuration, such as `target-cpu=native`, are for this
    // machine, and what is built here travels.
    cargo.env("CARGO_BUILD_TARGET", target).env("CARGO_ENCODED_RUSTFLAGS", "");
    cargo
}

pub fn guest_cargo(directory: &Path) -> Result<Command, String> {
    let mut cargo = nested_cargo(directory, GUEST_TARGET);
    cargo
        .env("RUSTC", rustc_for(GUEST_TARGET)?)
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_LINKER", "wasm-component-ld");
    Ok(cargo)
}

pub fn rustc_for(target: &str) -> Result<PathBuf, String> {
    let ordinary = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let found =
        [ordinary, toolchains().join("rust/bin/rustc")].into_iter().find(|rustc| has_target(rustc, target));
    found.ok_or_else(|| format!("no Rust toolchain here has the target {target}: run scripts/setup, or `rustup target add {target}`"))
}

/// Where `scripts/setup` installs the toolchains that the system lacks.
pub fn toolchains() -> PathBuf {
    let data = env::var_os("XDG_DATA_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    data.unwrap_or_else(|| env::home_dir().unwrap_or("/".into()).join(".local/share"))
        .join("drover/toolchains")
}

fn has_target(rustc: &Path, target: &str) -> bool {
    let answer = Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim_end()).is_dir())
}
