//! `drover plugin build`.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use clap::Args;
use drover_plugin::Manifest;
use drover_settings::Settings;
use drover_value::{Diagnostic, Result, Warn};

/// Small code that keeps its functions' names, for backtraces.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];

#[derive(Args)]
pub struct Flags {
    /// The folder with the plugin's Cargo.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where to put it [default: DIR's name with .wasm, here]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let folder = flags.folder.canonicalize().ok().filter(|folder| folder.join("Cargo.toml").is_file());
    let folder = folder.ok_or_else(|| {
        Diagnostic::new(format!("{} has no Cargo.toml", flags.folder.display()))
            .hint("name a Rust plugin's folder")
    })?;
    let built = compile(&folder)?;
    let usual = || Path::new(folder.file_name().unwrap_or_default()).with_added_extension("wasm");
    let output = flags.output.clone().unwrap_or_else(usual);
    let cannot = |error| Diagnostic::new(format!("can't write {}: {error}", output.display()));
    let bytes = std::fs::read(&built).map_err(cannot)?;
    Manifest::from_component(&bytes, &folder.join("plugin.toml"))?;
    std::fs::create_dir_all(output.with_file_name(""))
        .and_then(|()| std::fs::write(&output, bytes))
        .map_err(cannot)?;
    Ok(vec![format!("built {}", output.display())])
}

fn compile(folder: &Path) -> Result<PathBuf> {
    let target = match std::env::var_os("CARGO_TARGET_DIR") {
        Some(target) => std::path::absolute(target).map_err(Diagnostic::new)?,
        None => Settings::load(&(Arc::new(drop) as Warn))?.cache_dir.join("build"),
    };
    let mut cargo = drover_bundle::guest_cargo_in(&target)?;
    cargo.current_dir(folder).args([
        "build",
        "--lib",
        "--profile=plugin",
        "--message-format=json-render-diagnostics",
    ]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.plugin.{setting}"))).stderr(Stdio::inherit());
    let missing = |error| {
        Diagnostic::new(format!("can't run cargo: {error}")).hint("install Rust from https://rustup.rs")
    };
    let output = cargo.output().map_err(missing)?;
    if !output.status.success() {
        return Err(Diagnostic::new(format!("{} doesn't build", folder.display())));
    }
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>().flatten();
    let files = messages.flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let mut components =
        files.filter_map(|file| file.as_str().filter(|file| file.ends_with(".wasm")).map(PathBuf::from));
    components.by_ref().last().ok_or_else(|| {
        Diagnostic::new("cargo made no .wasm file")
            .hint("add crate-type = [\"cdylib\"] under [lib] in Cargo.toml")
    })
}
