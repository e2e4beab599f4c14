//! What dpkg has installed. Asking it is much quicker than loading apt's lists.

use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, fs};

use super::command::{ask, tool};

const FORMAT: &str =
    "--showformat=${Package}\t${Architecture}\t${db:Status-Status}\t${Version}\t${Provides}\n";

pub struct Database {
    table: String,
    architecture: String,
}

pub struct Package<'a> {
    pub name: &'a str,
    architecture: &'a str,
    status: &'a str,
    pub version: &'a str,
    provides: &'a str,
}

impl Package<'_> {
    pub fn is_installed(&self) -> bool {
        self.status == "installed" || self.status.starts_with("triggers-")
    }

    /// Even if they are only its configuration.
    pub fn has_files(&self) -> bool {
        self.status != "not-installed"
    }

    pub fn is_removed(&self) -> bool {
        self.status == "config-files" || !self.has_files()
    }
}

impl Database {
    pub fn read() -> Result<Self> {
        Ok(Self {
            table: ask("dpkg-query", ["--show", FORMAT])?,
            architecture: ask("dpkg", ["--print-architecture"])?,
        })
    }

    /// Those of an architecture, or else the system's own.
    pub fn packages<'a>(&'a self, architecture: Option<&'a str>) -> impl Iterator<Item = Package<'a>> {
        let all = self.table.lines().filter_map(|line| {
            let [name, architecture, status, version, provides] =
                Vec::from_iter(line.split('\t')).try_into().ok()?;
            Some(Package { name, architecture, status, version, provides })
        });
        let wanted = architecture.unwrap_or(self.architecture.trim());
        all.filter(move |package| package.architecture == wanted || package.architecture == "all")
    }

    /// Of `NAME` or `NAME:ARCHITECTURE`, if it is installed.
    pub fn version<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let (name, architecture) = split(name);
        let found =
            self.packages(architecture).find(|package| package.name == name && package.is_installed());
        found.map(|package| package.version)
    }

    pub fn providers(&self, name: &str) -> Vec<&str> {
        let provides = |package: &Package| {
            package.provides.split(", ").any(|entry| entry.split(' ').next() == Some(name))
        };
        self.packages(None)
            .filter(|package| package.is_installed() && provides(package))
            .map(|package| package.name)
            .collect()
    }
}

pub fn split(name: &str) -> (&str, Option<&str>) {
    name.split_once(':').map_or((name, None), |(name, architecture)| (name, Some(architecture)))
}

pub fn is_at_least(version: &str, least: &str) -> Result<bool> {
    Ok(tool("dpkg").arguments(["--compare-versions", "--", version, "ge", least]).run()?.succeeded())
}

/// A package that a task names is no longer only a dependency, which `autoremove` could take.
pub fn mark_as_wanted<'a>(names: impl Iterator<Item = &'a str>) -> Result<()> {
    let states = decode_os_text(&fs::read("/var/lib/apt/extended_states").unwrap_or_default());
    let is_automatic = |name: &&str| {
        let heading = format!("Package: {}\n", split(name).0);
        states
            .split("\n\n")
            .any(|stanza| stanza.starts_with(&heading) && stanza.contains("Auto-Installed: 1"))
    };
    let automatic = Vec::from_iter(names.filter(is_automatic));
    if automatic.is_empty() {
        Ok(())
    } else {
        ask("apt-mark", [&["manual", "--"], &automatic[..]].concat()).map(drop)
    }
}
