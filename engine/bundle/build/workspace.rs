//! The workspace's crates, as `cargo metadata` lists them.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::Result;

#[derive(Deserialize)]
pub struct Workspace {
    pub target_directory: PathBuf,
    pub workspace_root: PathBuf,
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    crate_types: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    kind: Option<String>,
}

impl Workspace {
    pub fn read() -> Result<Self> {
        let mut cargo = Command::new(env::var("CARGO")?);
        let output = cargo
            .args(["metadata", "--no-deps", "--format-version", "1"])
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err("`cargo metadata` failed".into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// The name of each `cdylib` crate under `plugins/`, with that of its library, sorted.
    pub fn plugins(&self) -> BTreeSet<(&str, &str)> {
        let folder = self.workspace_root.join("plugins");
        let crates = self.packages.iter().filter(|member| member.manifest_path.starts_with(&folder));
        let targets = crates.flat_map(|member| member.targets.iter().map(move |target| (member, target)));
        let libraries = targets.filter(|(_, target)| target.crate_types.iter().any(|kind| kind == "cdylib"));
        libraries.map(|(member, target)| (member.name.as_str(), target.name.as_str())).collect()
    }

    /// The cargo files that bear on the plugins or on `agent`. A new plugin crate changes the lock file.
    pub fn manifests(&self, agent: &str) -> BTreeSet<PathBuf> {
        let mut manifests =
            BTreeSet::from(["Cargo.toml", "Cargo.lock"].map(|name| self.workspace_root.join(name)));
        let folder = self.workspace_root.join("plugins");
        let is_root = |member: &&Crate| member.name == agent || member.manifest_path.starts_with(&folder);
        let mut pending: Vec<&Crate> = self.packages.iter().filter(is_root).collect();
        while let Some(member) = pending.pop() {
            if manifests.insert(member.manifest_path.clone()) {
                let built =
                    member.dependencies.iter().filter(|dependency| dependency.kind.as_deref() != Some("dev"));
                pending.extend(
                    built.filter_map(|needed| self.packages.iter().find(|other| other.name == needed.name)),
                );
            }
        }
        manifests
    }
}
