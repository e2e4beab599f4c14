//! How far the installed packages already are what a name asks for.
//!
//! dnf can't be left to decide: `dnf install` may upgrade or downgrade what is there.

use drover_sdk::Result;

use super::database::Database;
use super::manager::Manager;
use super::package::{Package, has_wildcard};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Missing,
    /// Some of the packages that a pattern stands for are installed.
    Partial,
    /// The name has a version, and an older one is installed.
    Outdated,
    /// The name has a version, and a newer one is installed.
    Surpassed,
    Installed,
}

impl Standing {
    pub fn of(name: &str, manager: &Manager, installed: &Database) -> Result<Self> {
        if name.contains(['<', '>', '=']) {
            return Self::of_comparison(name, manager, installed);
        }
        let matching = installed.matching(name);
        if !matching.is_empty() {
            let is_covered = |offer: &Package| matching.iter().any(|package| package.name == offer.name);
            let is_whole = !has_wildcard(name) || offers(manager, name)?.iter().all(is_covered);
            return Ok(if is_whole { Self::Installed } else { Self::Partial });
        }
        if installed.packages.iter().any(|package| may_be_version_of(name, package)) {
            let standing = Self::of_versions(&offers(manager, name)?, installed);
            if standing != Self::Missing {
                return Ok(standing);
            }
        }
        // A package of that very name is preferred to one that only provides it.
        let is_provided =
            installed.provides(name)? && (name.starts_with('/') || offers(manager, name)?.is_empty());
        Ok(if is_provided { Self::Installed } else { Self::Missing })
    }

    fn of_comparison(comparison: &str, manager: &Manager, installed: &Database) -> Result<Self> {
        let name = comparison.split([' ', '<', '>', '=']).next().unwrap_or_default();
        if !installed.provides(name)? {
            return Ok(Self::Missing);
        }
        let providers = manager.search(&["--installed", &format!("--whatprovides={comparison}")])?;
        Ok(if providers.is_empty() { Self::Outdated } else { Self::Installed })
    }

    fn of_versions(offers: &[Package], installed: &Database) -> Self {
        let rivals =
            Vec::from_iter(offers.iter().filter(|offer| installed.versions_of(offer).next().is_some()));
        if rivals.is_empty() {
            Self::Missing
        } else if rivals.iter().all(|offer| installed.has_newer_than(offer)) {
            Self::Surpassed
        } else {
            Self::Outdated
        }
    }
}

fn offers(manager: &Manager, name: &str) -> Result<Vec<Package>> {
    let found = manager.search(&["--available", name])?.into_iter().map(|(package, _)| package);
    // `repoquery` ignores case, and lists source packages too.
    Ok(found.filter(|package| package.architecture != "src" && package.answers_to(name)).collect())
}

fn may_be_version_of(name: &str, package: &Package) -> bool {
    let version = name.strip_prefix(&package.name).and_then(|rest| rest.strip_prefix('-'));
    version.is_some_and(|version| version.contains(|character: char| character.is_ascii_digit()))
}
