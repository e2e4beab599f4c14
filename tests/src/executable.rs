use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// The executable that `DROVER_BIN` names, or else a build of the sources as they are now.
pub fn drover() -> &'static Path {
    static EXECUTABLE: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("DROVER_BIN") {
        Some(path) => Path::new(&path).canonicalize().expect("DROVER_BIN is the absolute path of a file"),
        None => build(),
    });
    &EXECUTABLE
}

/// One cache for all tests and runs, so that each plugin is compiled once.
pub fn cache_directory() -> PathBuf {
    let test = env::current_exe().expect("the test knows its own path");
    test.ancestors().nth(2).expect("the test is in the target folder").join("drover-cache")
}

/// Cargo builds another crate's executable for no test, so the tests ask for it.
fn build() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).stderr(Stdio::inherit());
    // What cargo tells a test about its own package would make ring's build script run again.
    let is_about_package = |name: &str| {
        name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR"
    };
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_about_package)) {
        cargo.env_remove(name);
    }
    // The whole workspace, so that features are those of `cargo test --workspace` and nothing is rebuilt.
    cargo.args([
        "build",
        "--quiet",
        "--workspace",
        "--bin",
        "drover",
        "--message-format=json-render-diagnostics",
    ]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    let output = cargo.output().expect("cargo starts");
    assert!(output.status.success(), "drover doesn't build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let mut executables =
        messages.filter_map(|message| Some(PathBuf::from(message.ok()?["executable"].as_str()?)));
    executables.find(|path| path.ends_with("drover")).expect("cargo names the executable")
}
