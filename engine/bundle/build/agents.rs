//! Builds the agent for this architecture, and for each that `scripts/setup` has a toolchain for.

use std::path::Path;
use std::{env, fs};

use crate::{Result, build, collect, digest, save, toolchain, watch};

pub const CRATE: &str = "drover-agent";

pub fn embed(directory: &Path) -> Result<()> {
    let (own, list) = (env::var("CARGO_CFG_TARGET_ARCH")?, toolchain::toolchains().join("agents"));
    watch(&list);
    let others = fs::read_to_string(list).unwrap_or_default();
    let mut rows = row(directory, &own, &env::var("TARGET")?, false)?;
    for architecture in others.split_whitespace().filter(|other| *other != own) {
        rows += &row(directory, architecture, &format!("{architecture}-unknown-linux-gnu"), true)?;
    }
    save("agents.rs", format!("&[\n{rows}]\n").as_bytes())
}

fn row(directory: &Path, architecture: &str, target: &str, is_foreign: bool) -> Result<String> {
    // Its compiler may be another, and would rebuild what the two share.
    let directory = directory.with_extension(if is_foreign { architecture } else { "" });
    let mut cargo = toolchain::nested_cargo(&directory, target);
    // getrandom looks its system call up with `dlsym`, and in a static program settles for `/dev/urandom`.
    let mut flags = vec![
        "-Ctarget-feature=+crt-static".to_owned(),
        r#"--cfg=getrandom_backend="linux_getrandom""#.into(),
    ];
    if is_foreign {
        cargo.env("RUSTC", toolchain::rustc_for(target)?);
        flags.push(format!("-Clinker={architecture}-linux-gnu-gcc"));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    let profile = if env::var("PROFILE")? == "release" { "agent" } else { "quick-agent" };
    build(cargo, profile, &[CRATE])?;
    let (agent, file) =
        (collect(&directory.join(target).join(profile).join(CRATE))?, format!("agent-{architecture}"));
    save(&file, &agent)?;
    Ok(format!(
        "Agent {{ architecture: {architecture:?}, bytes: include_bytes!({file:?}), digest: {:?} }},\n",
        digest(&agent)
    ))
}
