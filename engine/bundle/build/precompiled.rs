//! Compiles the plugins to machine code, so that the first run on a controller needn't.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Result, build, collect, toolchain};

const CRATE: &str = "drover-precompiler";

/// Each component's key, and its code as gzip.
pub type Code = (String, Vec<u8>);

/// There is none in a debug build, or one for another machine. drover then compiles each when it is first used.
pub fn compile(components: &[PathBuf], directory: &Path) -> Result<Vec<Code>> {
    let target = env::var("TARGET")?;
    if env::var("PROFILE")? != "release" || env::var("HOST")? != target {
        return Ok(Vec::new());
    }
    build(toolchain::nested_cargo(directory, &target), "precompiler", &[CRATE])?;
    let (program, folder) = (directory.join(target).join("precompiler").join(CRATE), directory.join("code"));
    collect(&program)?;
    let output = Command::new(program).arg(&folder).args(components).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err("can't compile the bundled plugins: the errors follow".into());
    }
    let read = |key: &str| Ok((key.to_owned(), std::fs::read(folder.join(key).with_extension("gz"))?));
    String::from_utf8(output.stdout)?.lines().map(read).collect()
}
