//! Builds the bundled plugins and the agents, each with a cargo of its own under `target/embedded`.
//! That folder is the same for every profile and for clippy, so the plugins are built once.

#![expect(clippy::print_stdout, reason = "cargo reads its instructions there")]

mod agents;
mod packages;
mod precompiled;
mod python;
#[path = "../src/toolchain.rs"]
mod toolchain;
mod workspace;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use sha2::{Digest, Sha256};
use workspace::Workspace;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let Err(error) = embed() else {
        return ExitCode::SUCCESS;
    };
    error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    ExitCode::FAILURE
}

fn embed() -> Result<()> {
    let workspace = Workspace::read()?;
    workspace.manifests(agents::CRATE).iter().for_each(|manifest| watch(manifest));
    let embedded = workspace.target_directory.join("embedded");
    embed_plugins(&workspace, &embedded.join("plugins"))?;
    agents::embed(&embedded.join("agent"))?;
    let runtime = python::runtime(&workspace.workspace_root, &embedded.join("python"))?.unwrap_or_default();
    println!("cargo::rustc-env=DROVER_PYTHON_DIGEST={}", digest(&runtime));
    save("python.wasm", &runtime)
}

fn embed_plugins(workspace: &Workspace, directory: &Path) -> Result<()> {
    println!("cargo::rustc-env=DROVER_GUEST_DIRECTORY={}", directory.display());
    let crates = workspace.plugins();
    let names: Vec<_> = crates.iter().map(|(name, _)| *name).collect();
    build(toolchain::guest_cargo(directory)?, "plugin", &names)?;
    println!("cargo::rustc-env=DROVER_GUEST_CRATES={}", names.join(" "));
    let mut table = packages::Table::default();
    let built = |library| directory.join(toolchain::GUEST_TARGET).join(format!("plugin/{library}.wasm"));
    let components = Vec::from_iter(crates.iter().map(|(_, library)| built(library)));
    let mut code = precompiled::compile(&components, &directory.with_file_name("precompiler"))?.into_iter();
    for (name, component) in names.iter().zip(&components) {
        table.add(name.trim_start_matches("drover-"), &collect(component)?, code.next())?;
    }
    save("packages.rs", table.source().as_bytes())
}

fn build(mut cargo: Command, profile: &str, crates: &[&str]) -> Result<()> {
    if crates.is_empty() {
        return Ok(());
    }
    cargo.args(["build", "--profile", profile]).args(crates.iter().flat_map(|name| ["-p", name]));
    // Whatever reaches a build script's stdout is taken for an instruction.
    match cargo.stdout(std::io::stderr()).status()?.success() {
        true => Ok(()),
        false => {
            Err(format!("can't build with the profile '{profile}': the compiler's errors follow").into())
        }
    }
}

/// Reads what cargo built, and watches the sources that cargo lists beside it.
fn collect(artifact: &Path) -> Result<Vec<u8>> {
    let read =
        |path: &Path| fs::read(path).map_err(|error| format!("can't read {}: {error}", path.display()));
    let rule = String::from_utf8(read(&artifact.with_extension("d"))?)?.replace("\\ ", "\0");
    let sources = rule.split_once(": ").map_or("", |(_, sources)| sources);
    sources.split_whitespace().for_each(|source| watch(Path::new(&source.replace('\0', " "))));
    Ok(read(artifact)?)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Writes a file for the library to include, unless it is there already.
fn save(name: &str, bytes: &[u8]) -> Result<()> {
    let path = PathBuf::from(env::var("OUT_DIR")?).join(name);
    if fs::read(&path).ok().as_deref() != Some(bytes) {
        fs::write(path, bytes)?;
    }
    Ok(())
}
