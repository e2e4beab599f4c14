//! Builds the agent for this machine, and for each architecture that `scripts/setup` has a toolchain for.

use std::path::Path;
use std::{env, fs};

use crate::{Result, build, collect, digest, save, toolchain, watch};

pub const CRATE: &str = "drover-agent";

pub fn embed(directory: &Path) -> Result<()> {
    let (own, list) = (env::var("TARGET")?, toolchain::toolchains().join("agents"));
    watch(&list);
    let mut rows = row(&own, &compile(directory, &own, None)?)?;
    // A line is an architecture to build for, or the path of an agent that was built elsewhere, named `agent-TARGET`.
    for line in fs::read_to_string(list).unwrap_or_default().lines().map(str::trim) {
        match (line.rsplit_once("/agent-"), format!("{line}-unknown-linux-gnu")) {
            (Some((_, target)), _) => rows += &row(target, &fs::read(line)?)?,
            (None, target) if line.is_empty() || target == own => {}
            (None, target) => rows += &row(&target, &compile(directory, &target, Some(line))?)?,
        }
    }
    save("agents.rs", format!("&[\n{rows}]\n").as_bytes())
}

fn compile(directory: &Path, target: &str, foreign_architecture: Option<&str>) -> Result<Vec<u8>> {
    // Its compiler may be another, and would rebuild what the two share.
    let directory = directory.with_extension(foreign_architecture.unwrap_or_default());
    let (mut cargo, mut flags) = (toolchain::nested_cargo(&directory, target), Vec::<String>::new());
    if target.contains("-linux-") {
        flags.push("-Ctarget-feature=+crt-static".into());
        // getrandom looks its system call up with `dlsym`, and in a static program settles for `/dev/urandom`.
        flags.push(r#"--cfg=getrandom_backend="linux_getrandom""#.into());
    }
    if let Some(architecture) = foreign_architecture {
        cargo.env("RUSTC", toolchain::rustc_for(target)?);
        flags.push(format!("-Clinker={architecture}-linux-gnu-gcc"));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let profile = if env::var("PROFILE")? == "release" { "agent" } else { "quick-agent" };
    build(cargo, profile, &[CRATE])?;
    collect(&directory.join(target).join(profile).join(CRATE))
}

fn row(target: &str, agent: &[u8]) -> Result<String> {
    let file = format!("agent-{target}");
    save(&file, agent)?;
    Ok(format!(
        "Agent {{ target: {target:?}, bytes: include_bytes!({file:?}), digest: {:?} }},\n",
        digest(agent)
    ))
}
