//! What rpm knows, which it tells much sooner than dnf does.

use std::collections::BTreeSet;

use drover_files::{Tool, directory};
use drover_sdk::{Result, fs};

use super::package::Package;
use super::refusal;

const FORMAT: &str = "--queryformat=%{name} %{arch} %{epochnum}:%{version}-%{release}\\n";

/// The installed packages.
#[derive(Default, PartialEq, Eq)]
pub struct Database {
    root: String,
    pub packages: BTreeSet<Package>,
}

impl Database {
    pub fn read(root: &str) -> Result<Self> {
        let mut database = Self { root: root.to_owned(), ..Self::default() };
        // rpm would make a database in a new root, even to answer a question.
        if root == "/" || has_database(root)? {
            let listing = database.query()?.with(["--all"]).read()?;
            database.packages.extend(listing.lines().filter_map(Package::parse));
            database.packages.retain(|package| package.name != "gpg-pubkey");
        }
        Ok(database)
    }

    pub fn matching(&self, pattern: &str) -> Vec<&Package> {
        self.packages.iter().filter(|package| package.answers_to(pattern)).collect()
    }

    pub fn versions_of(&self, other: &Package) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_version_of(other))
    }

    pub fn has_newer_than(&self, other: &Package) -> bool {
        self.versions_of(other).any(|package| package.compare_editions(other).is_gt())
    }

    /// Whether a package has that capability or file.
    pub fn provides(&self, capability: &str) -> Result<bool> {
        if self.packages.is_empty() {
            return Ok(false);
        }
        Ok(self.query()?.with(["--whatprovides", capability]).run()?.succeeded())
    }

    pub fn without(&self, other: &Self) -> BTreeSet<Package> {
        &self.packages - &other.packages
    }

    fn query(&self) -> Result<Tool> {
        Ok(Tool::require("rpm")?.with(["--root", &self.root, "--query", FORMAT]))
    }
}

fn has_database(root: &str) -> Result<bool> {
    let folder = Tool::require("rpm")?.with(["--eval", "%{_dbpath}"]).read()?;
    let folders = [folder.trim(), "/var/lib/rpm", "/usr/lib/sysimage/rpm"];
    Ok(folders.iter().any(|folder| directory::is_directory(&format!("{root}{folder}"))))
}

pub fn package_in_file(file: &str) -> Result<Package> {
    let query = ["--query", FORMAT, "--nosignature", "--nomanifest", "--package", &fs::real_path(file)?];
    let ran = Tool::require("rpm")?.with(query).run()?;
    Package::parse(&ran.stdout).filter(|_| ran.succeeded()).ok_or_else(|| {
        refusal(format!("Error occurred attempting remote rpm operation: Could not open: {file}"))
            .hint(ran.stderr.trim())
    })
}
