//! clang builds a WASI 0.1 library from every `.c` file in the folder, which is then made a component.

use std::path::{Path, PathBuf};
use std::process::Command;

use drover_value::{Diagnostic, Result};

use crate::project::read;
use crate::toolchain::{Toolchain, run, scratch};
use crate::{Language, Project, component};

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::C,
    programs: "bin",
    install: "sudo apt-get install clang lld wasi-libc libclang-rt-dev-wasm32",
};

const SOURCES: [&str; 3] = [".", ".drover/sdk/c/src", ".drover/sdk/c/generated"];

/// clang only warns of these, and each would be a wrong value or a trap with no reason.
const MISTAKES: [&str; 6] = [
    "-Werror=format",
    "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types",
    "-Werror=int-conversion",
    "-Werror=return-type",
    "-Wl,--fatal-warnings",
];

pub fn build(project: &Project) -> Result<Vec<u8>> {
    let scratch = scratch()?;
    let output = scratch.path().join("module.wasm");
    // Debian's clang comes without what it needs for WebAssembly, and says so obscurely.
    let trial = clang(project, &output)?.args(["-include", "stdio.h", "-x", "c", "/dev/null"]).output();
    if !trial.is_ok_and(|trial| trial.status.success()) {
        return Err(TOOLCHAIN.missing("linker, C library or compiler runtime for WASI"));
    }
    let mut clang = clang(project, &output)?;
    clang.args(["-O2", "-Wall", "-I.drover/sdk/c/include", "-iquote.drover/sdk/c/generated"]).args(MISTAKES);
    // With the stack first in memory, an overflow traps, and doesn't run into the data.
    clang.args(["-Wl,--strip-debug", "-Wl,--stack-first", "-Wl,-z,stack-size=1048576"]);
    for folder in SOURCES {
        clang.args(sources(project, Path::new(folder))?);
    }
    run(&mut clang, project)?;
    component::from_module(read(&output)?, &project.sdk_folder().join("wit"))
}

fn clang(project: &Project, output: &Path) -> Result<Command> {
    let mut clang = TOOLCHAIN.command("clang", project)?;
    clang.args(["--target=wasm32-wasi", "-mexec-model=reactor", "-o"]).arg(output);
    Ok(clang)
}

/// Sorted, so that a build can be repeated.
fn sources(project: &Project, folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = project.folder.join(folder).read_dir().map_err(Diagnostic::new)?.flatten();
    let names =
        entries.map(|entry| entry.file_name()).filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = names.map(|name| folder.join(name)).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "c"));
    files.sort();
    Ok(files)
}
