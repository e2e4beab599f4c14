//! componentize-py imports the plugin in CPython, and keeps a snapshot of the interpreter.

use std::path::{Path, PathBuf};
use std::{env, fs};

use drover_value::{Diagnostic, Result};

use crate::project::read;
use crate::toolchain::{Toolchain, does_not_build, scratch};
use crate::{Language, Project};

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::Python,
    programs: "bin",
    install: "python3 -m venv {folder} && {folder}/bin/pip install componentize-py==0.25.1",
};

/// componentize-py mounts these as `/0`, `/1` and so on, so the one that may be missing comes last.
const PYTHON_PATH: [&str; 3] = [".drover/sdk/python", ".", "vendor"];

pub fn build(project: &Project) -> Result<Vec<u8>> {
    let scratch = scratch()?;
    let output = scratch.path().join("component.wasm");
    let mut command = TOOLCHAIN.command("componentize-py", project)?;
    command.env("VIRTUAL_ENV", environment(project, scratch.path())?).env("RUST_BACKTRACE", "0");
    command.args(["--quiet", "--wit-path", ".drover/wit", "--world", "plugin"]);
    command.args(["--world-module", "drover_wit", "componentize", "drover_entry"]);
    command.args(PYTHON_PATH.into_iter().flat_map(|folder| ["--python-path", folder]));
    let ended = command.arg("--output").arg(&output).output();
    let ended = ended.map_err(|error| Diagnostic::new(error).during("can't run componentize-py"))?;
    if !ended.status.success() {
        let complaint = complaint(&String::from_utf8_lossy(&ended.stderr));
        return Err(Diagnostic::new(format!("{}:\n{complaint}", does_not_build(project))));
    }
    read(&output)
}

/// Where packages come from. With no environment, componentize-py would take those of the system's Python.
fn environment(project: &Project, scratch: &Path) -> Result<PathBuf> {
    let own = Some(project.folder.join(".venv")).filter(|own| own.is_dir());
    let active = env::var_os("VIRTUAL_ENV").filter(|active| !active.is_empty()).map(PathBuf::from);
    if let Some(found) = own.or(active) {
        return Ok(found);
    }
    fs::create_dir_all(scratch.join("lib/site-packages")).map_err(Diagnostic::new)?;
    Ok(scratch.to_owned())
}

/// The plugin's traceback, without the one of componentize-py's own that surrounds it.
fn complaint(stderr: &str) -> String {
    let inner = stderr.split_once("\nAssertionError: ").map_or(stderr, |(_, inner)| inner);
    inner.trim().replace("File \"/0/", "File \".drover/sdk/python/").replace("File \"/1/", "File \"")
}
