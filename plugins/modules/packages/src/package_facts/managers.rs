//! Asks each package manager what it has installed.

use drover_files::Tool;
use drover_sdk::{Map, Result, bail, map};

use crate::dpkg::Database;
use crate::policy;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manager {
    Apk,
    Apt,
    Pacman,
    Pkg,
    PkgInfo,
    Portage,
    Rpm,
}

impl Manager {
    pub const ALL: [Self; 7] =
        [Self::Apk, Self::Apt, Self::Pacman, Self::Pkg, Self::PkgInfo, Self::Portage, Self::Rpm];

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "dnf" | "dnf5" | "yum" | "zypper" => Some(Self::Rpm),
            "pkg5" | "pkgng" => Some(Self::Pkg),
            "openbsd_pkg" => Some(Self::PkgInfo),
            _ => Self::ALL.into_iter().find(|manager| manager.name() == name),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Apk => "apk",
            Self::Apt => "apt",
            Self::Pacman => "pacman",
            Self::Pkg => "pkg",
            Self::PkgInfo => "pkg_info",
            Self::Portage => "portage",
            Self::Rpm => "rpm",
        }
    }

    /// If the system has it.
    pub fn tool(self) -> Option<Tool> {
        Tool::find(match self {
            Self::Apt => "apt-cache",
            Self::Portage => "qlist",
            _ => self.name(),
        })
    }

    pub fn list(self, tool: &Tool) -> Result<Vec<Map>> {
        match self {
            Self::Apk => apk(tool),
            Self::Apt => apt(),
            Self::Pacman => pacman(tool),
            Self::Rpm => rpm(tool),
            Self::Pkg | Self::PkgInfo | Self::Portage => bail!("drover can't read this manager's packages"),
        }
    }
}

fn apt() -> Result<Vec<Map>> {
    let database = Database::read()?;
    let packages = Vec::from_iter(database.packages.iter().filter(|package| !package.is_removed()));
    let origins = policy::origins()?;
    // Without any list that has an origin, there is no need to load the lists again.
    let names = packages.iter().filter(|_| !origins.is_empty()).map(|package| package.name.as_str());
    let offers = policy::offers(&Vec::from_iter(names), None)?;
    let facts = packages.into_iter().map(|package| {
        let mut versions = offers.get(&package.name).into_iter().flat_map(|offer| &offer.versions);
        let list = versions
            .find(|version| version.number == package.version)
            .and_then(|version| version.list.as_ref());
        map! {
            "name" => &package.name,
            "version" => &package.version,
            "arch" => &package.architecture,
            "category" => &package.section,
            "origin" => list.and_then(|list| origins.get(list)).map_or("", String::as_str),
        }
    });
    Ok(facts.collect())
}

fn rpm(tool: &Tool) -> Result<Vec<Map>> {
    const KEYS: [&str; 5] = ["name", "version", "release", "epoch", "arch"];
    let format = KEYS.map(|key| format!("%{{{key}}}")).join("\t") + "\n";
    let table = tool.with(["--query", "--all", "--queryformat", &format]).read()?;
    // Ansible gives even a missing field as text.
    let facts = |row: &str| {
        Map::from_iter(KEYS.into_iter().zip(row.split('\t').map(|field| field.replace("(none)", "None"))))
    };
    Ok(table.lines().map(facts).collect())
}

fn pacman(tool: &Tool) -> Result<Vec<Map>> {
    let ran = tool.with(["--query", "--info"]).run()?;
    if !ran.succeeded() && ran.stderr.contains("error:") {
        bail!("{}", ran.stderr.trim());
    }
    let facts = ran.stdout.split("\n\n").filter_map(|stanza| {
        let field = |name: &str| stanza.lines().filter_map(|line| line.split_once(" : ")).find(|(key, _)| key.trim_end() == name).map(|(_, value)| value);
        let provides = field("Provides").filter(|names| *names != "None").map(|names| {
            Vec::from_iter(names.split_whitespace().filter_map(|entry| entry.split('=').next()))
        });
        Some(map! { "name" => field("Name")?, "version" => field("Version"), "arch" => field("Architecture"), "provides" => provides })
    });
    Ok(facts.collect())
}

fn apk(tool: &Tool) -> Result<Vec<Map>> {
    let table = tool.with(["info", "-v"]).read()?;
    let facts = table.lines().filter_map(|row| {
        let (rest, release) = row.rsplit_once('-')?;
        let (name, version) = rest.rsplit_once('-')?;
        Some(map! { "name" => name, "version" => version, "release" => release })
    });
    Ok(facts.collect())
}
