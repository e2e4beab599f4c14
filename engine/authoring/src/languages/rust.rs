//! cargo builds the component itself.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use drover_value::{Diagnostic, Result};

use crate::project::read;
use crate::toolchain::{Toolchain, does_not_build, run};
use crate::{Language, Project, sdk};

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::Rust,
    programs: "bin",
    install: "rustup target add wasm32-unknown-unknown  # with rustup from https://rustup.rs",
};

/// Small code that keeps its functions' names, for backtraces.
const PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];

/// All plugins are built in one folder, since the SDK's dependencies take a minute to compile.
pub fn build(project: &Project, cache: &Path) -> Result<Vec<u8>> {
    let target = cache.join("build");
    let cannot = |error| Diagnostic::new(format!("can't build in {}: {error}", target.display()));
    fs::create_dir_all(&target).map_err(cannot)?;
    let _turn = File::open(&target).and_then(|folder| folder.lock().map(|()| folder)).map_err(cannot)?;
    let cargo = |action: &str| cargo(project, &target, action);
    seed_lock_file(project).map_err(cannot)?;

    // cargo knows a crate by its path from the plugin's folder, and trusts the times of files. It would
    // hand over the code of another folder's plugin of the same name, or another drover's SDK.
    let (record, user) = (target.join("last-user"), format!("{} {}", sdk::DIGEST, project.folder.display()));
    let last = fs::read_to_string(&record).unwrap_or_default();
    if last != user {
        run(cargo("clean")?.args(["--quiet", "--workspace"]), project)?;
        if !last.starts_with(sdk::DIGEST) {
            let sdk = project.sdk_folder().join("Cargo.toml");
            let mut clean = cargo("clean")?;
            run(clean.args(["--quiet", "--workspace", "--manifest-path"]).arg(sdk), project)?;
        }
        fs::write(&record, user).map_err(cannot)?;
    }
    read(&compile(cargo("build")?, project)?)
}

fn cargo(project: &Project, target: &Path, action: &str) -> Result<Command> {
    let missing = |_| TOOLCHAIN.missing("rustc with the target wasm32-unknown-unknown");
    let mut cargo = drover_bundle::guest_cargo_in(target).map_err(missing)?;
    cargo.current_dir(&project.folder).args([action, "--profile=plugin", "--target=wasm32-unknown-unknown"]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.plugin.{setting}")));
    Ok(cargo)
}

/// A new plugin starts from the versions that the SDK was tested with. cargo drops the rest.
fn seed_lock_file(project: &Project) -> io::Result<()> {
    let lock = project.folder.join("Cargo.lock");
    if !lock.exists() && fs::read_to_string(project.folder.join("Cargo.toml"))?.contains(".drover/") {
        fs::copy(project.sdk_folder().join("Cargo.lock"), lock)?;
    }
    Ok(())
}

fn compile(mut cargo: Command, project: &Project) -> Result<PathBuf> {
    cargo.args(["--lib", "--message-format=json-render-diagnostics"]).stderr(Stdio::inherit());
    let output = cargo.output().map_err(|_| TOOLCHAIN.missing("cargo"))?;
    if !output.status.success() {
        return Err(does_not_build(project));
    }
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>().flatten();
    let files = messages.flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default());
    let components =
        files.filter_map(|file| file.as_str().filter(|file| file.ends_with(".wasm")).map(PathBuf::from));
    components.last().ok_or_else(|| {
        Diagnostic::new("cargo made no .wasm file")
            .hint("add crate-type = [\"cdylib\"] under [lib] in Cargo.toml")
    })
}
