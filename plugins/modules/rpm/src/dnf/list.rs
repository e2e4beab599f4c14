//! The `list` parameter.

use drover_sdk::{Map, Result, bail, map};

use super::database::Database;
use super::manager::Manager;
use super::package::Package;

const INSTALLED: &str = "@System";

pub fn list(manager: &Manager, subject: &str) -> Result<Vec<Map>> {
    let found = match subject {
        "repos" | "repositories" => {
            let ids = manager.repositories("--enabled")?;
            return Ok(ids.iter().map(|id| map! { "repoid" => id, "state" => "enabled" }).collect());
        }
        "installed" => installed(manager, "*")?,
        "available" => manager.search(&["--available"])?,
        "updates" | "upgrades" => manager.search(&["--upgrades"])?,
        _ if subject.starts_with('-') => bail!("{subject} is not a package's name"),
        _ => [installed(manager, subject)?, manager.search(&["--available", subject])?].concat(),
    };
    Ok(found.iter().map(|(package, repository)| describe(package, repository)).collect())
}

fn installed(manager: &Manager, pattern: &str) -> Result<Vec<(Package, String)>> {
    let database = Database::read(&manager.wanted.installroot)?;
    Ok(database
        .matching(pattern)
        .into_iter()
        .map(|package| (package.clone(), INSTALLED.to_owned()))
        .collect())
}

fn describe(package: &Package, repository: &str) -> Map {
    let Package { name, epoch, version, release, architecture } = package;
    let envra = format!("{epoch}:{name}-{version}-{release}.{architecture}");
    map! {
        "name" => name,
        "arch" => architecture,
        "epoch" => epoch,
        "release" => release,
        "version" => version,
        "repo" => repository,
        "envra" => &envra,
        "nevra" => &envra,
        "yumstate" => if repository == INSTALLED { "installed" } else { "available" },
    }
}
