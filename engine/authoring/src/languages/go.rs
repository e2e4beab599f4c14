//! Go builds a WASI 0.1 library, which is then made a component.

use drover_value::Result;

use crate::project::read;
use crate::toolchain::{Toolchain, run, scratch};
use crate::{Language, Project, component};

const TOOLCHAIN: Toolchain = Toolchain {
    language: Language::Go,
    programs: "bin",
    install: "micromamba create --yes --prefix {folder} --channel conda-forge go-nocgo=1.26",
};

pub fn build(project: &Project) -> Result<Vec<u8>> {
    let scratch = scratch()?;
    let output = scratch.path().join("module.wasm");
    let mut go = TOOLCHAIN.command("go", project)?;
    go.envs([("GOOS", "wasip1"), ("GOARCH", "wasm"), ("CGO_ENABLED", "0")]);
    // The bindings' allocator calls into Go's runtime by name.
    go.args(["build", "-buildmode=c-shared", "-ldflags=-checklinkname=0", "-trimpath", "-buildvcs=false"]);
    run(go.arg("-o").arg(&output), project)?;
    component::from_module(read(&output)?, &project.sdk_folder().join("wit"))
}
