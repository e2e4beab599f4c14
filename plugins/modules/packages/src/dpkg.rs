//! What dpkg has installed. Asking it is much quicker than loading apt's lists.

use std::time::Duration;

use drover_files::{Ran, Tool};
use drover_sdk::{Result, clock};

const FORMAT: &str =
    "--showformat=${Package}\t${Architecture}\t${db:Status-Status}\t${Version}\t${Section}\t${Provides}\n";

/// One of apt's or dpkg's programs, which asks no questions.
pub fn tool(name: &str) -> Result<Tool> {
    let tool = Tool::require(name)?;
    Ok(tool.configure(|command| {
        command.env("DEBIAN_FRONTEND", "noninteractive").env("DEBIAN_PRIORITY", "critical")
    }))
}

/// Runs it again while another program has the lock. `apt-get` waits by itself only for dpkg's.
pub fn run_when_unlocked(tool: &Tool, seconds: u32) -> Result<Ran> {
    let deadline = clock::monotonic() + Duration::from_secs(seconds.into());
    loop {
        let ran = tool.run()?;
        let is_locked =
            ["Could not get lock", "locked by another process"].iter().any(|text| ran.stderr.contains(text));
        if ran.succeeded() || !is_locked || clock::monotonic() >= deadline {
            return Ok(ran);
        }
        clock::sleep(Duration::from_secs(1));
    }
}

/// `relation` is as in a `Depends` field, such as `>=` or `<<`.
pub fn compare(version: &str, relation: &str, other: &str) -> Result<bool> {
    Ok(tool("dpkg")?.with(["--compare-versions", "--", version, relation, other]).run()?.succeeded())
}

/// Splits `NAME:ARCHITECTURE`.
pub fn split(name: &str) -> (&str, Option<&str>) {
    name.split_once(':').map_or((name, None), |(name, architecture)| (name, Some(architecture)))
}

pub struct Package {
    /// As apt has it: with the architecture only if that is foreign.
    pub name: String,
    pub architecture: String,
    pub version: String,
    pub section: String,
    status: String,
    provides: String,
}

impl Package {
    pub fn is_installed(&self) -> bool {
        self.status == "installed" || self.status.starts_with("triggers-")
    }

    /// Only its configuration is left.
    pub fn is_removed(&self) -> bool {
        self.status == "config-files"
    }

    /// Each virtual package, with its version if it has one.
    pub fn provided(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.provides.split(", ").map(|entry| match entry.split_once(" (= ") {
            Some((name, version)) => (name, Some(version.trim_end_matches(')'))),
            None => (entry, None),
        })
    }
}

pub struct Database {
    /// Those that have any files on the system.
    pub packages: Vec<Package>,
    architecture: String,
}

impl Database {
    pub fn read() -> Result<Self> {
        let architecture = tool("dpkg")?.with(["--print-architecture"]).read()?.trim().to_owned();
        let table = tool("dpkg-query")?.with(["--show", FORMAT]).read()?;
        let mut database = Self { packages: Vec::new(), architecture };
        database.packages = table.lines().filter_map(|line| database.parse(line)).collect();
        Ok(database)
    }

    fn parse(&self, line: &str) -> Option<Package> {
        let fields = Vec::from_iter(line.split('\t').map(String::from));
        let [name, architecture, status, version, section, provides] = fields.try_into().ok()?;
        let name = self.short_name(&format!("{name}:{architecture}")).to_owned();
        (status != "not-installed").then_some(Package {
            name,
            architecture,
            version,
            section,
            status,
            provides,
        })
    }

    /// Without an architecture that is the system's own.
    pub fn short_name<'a>(&self, name: &'a str) -> &'a str {
        match split(name) {
            (short, Some("" | "all" | "any" | "native")) => short,
            (short, Some(architecture)) if architecture == self.architecture => short,
            _ => name,
        }
    }

    pub fn installed(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_installed())
    }

    /// If it is installed.
    pub fn version(&self, name: &str) -> Option<&str> {
        let name = self.short_name(name);
        self.installed().find(|package| package.name == name).map(|package| package.version.as_str())
    }

    /// The installed packages that provide a virtual one.
    pub fn providers(&self, name: &str) -> impl Iterator<Item = &Package> {
        self.installed().filter(move |package| package.provided().any(|(provided, _)| provided == name))
    }
}
