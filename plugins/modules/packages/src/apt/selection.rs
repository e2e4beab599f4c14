//! Which of the packages that a task names need `apt-get`.

use std::fmt;

use drover_files::wildcard;
use drover_sdk::{Result, bail};

use super::command::ask;
use super::database::{self, Database, is_at_least};
use super::{Apt, State};

#[derive(Clone)]
pub struct Specification {
    pub name: String,
    /// `=` or `>=`, and a version.
    version: Option<(&'static str, String)>,
}

impl Specification {
    fn parse(text: &str) -> Self {
        let split = [">=", "="].into_iter().find_map(|operator| Some((operator, text.split_once(operator)?)));
        let (name, version) = split
            .map_or((text, None), |(operator, (name, version))| (name, Some((operator, version.into()))));
        Self { name: name.into(), version }
    }

    fn admits(&self, version: &str) -> Result<bool> {
        match &self.version {
            None => Ok(true),
            Some(("=", pattern)) => Ok(wildcard::matches(pattern, version)),
            Some((_, least)) => is_at_least(version, least),
        }
    }

    fn best<'a>(&self, mut versions: impl Iterator<Item = &'a str>) -> Result<Option<&'a str>> {
        versions
            .find_map(|version| self.admits(version).map(|admits| admits.then_some(version)).transpose())
            .transpose()
    }
}

impl fmt::Display for Specification {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        self.version.iter().try_for_each(|(operator, version)| write!(out, "{operator}{version}"))
    }
}

/// With every package that a wildcard matches in its place.
pub fn expand(names: &[&str]) -> Result<Vec<Specification>> {
    let mut all = Vec::new();
    for specification in names.iter().map(|name| Specification::parse(name)) {
        if !specification.name.contains(['*', '?', '[']) {
            all.push(specification);
            continue;
        }
        let (known, before) = (ask("apt-cache", ["pkgnames"])?, all.len());
        let matching = known.lines().filter(|name| wildcard::matches(&specification.name, name));
        all.extend(matching.map(|name| Specification { name: name.into(), ..specification.clone() }));
        if all.len() == before {
            bail!("No package(s) matching '{}' available", specification.name);
        }
    }
    Ok(all)
}

pub fn to_remove(wanted: &Apt, names: &[&str]) -> Result<Vec<String>> {
    let (database, mut doomed) = (Database::read()?, Vec::new());
    for specification in names.iter().map(|name| Specification::parse(name)) {
        let (pattern, architecture) = database::split(&specification.name);
        if !database.packages(architecture).any(|package| wildcard::matches(pattern, package.name)) {
            // It is an error if a wildcard matches no package at all.
            expand(&[pattern])?;
        }
        for package in
            database.packages(architecture).filter(|package| wildcard::matches(pattern, package.name))
        {
            let is_there = if wanted.purge { package.has_files() } else { !package.is_removed() };
            if is_there && specification.admits(package.version)? {
                doomed.push(
                    architecture.map_or(package.name.into(), |architecture| {
                        format!("{}:{architecture}", package.name)
                    }),
                );
            }
        }
    }
    Ok(doomed)
}

pub fn to_install(wanted: &Apt, specifications: &[Specification]) -> Result<Vec<String>> {
    let (database, mut needed) = (Database::read()?, Vec::new());
    for specification in specifications {
        let (name, installed) = (&specification.name, database.version(&specification.name));
        let is_met = specification.best(installed.into_iter())?.is_some();
        if is_met && wanted.state != State::Latest {
            continue;
        }
        let Some(offered) = Offered::of(wanted, name)? else {
            bail!("No package matching '{name}' is available")
        };
        if installed.is_none() && wanted.only_upgrade {
            continue;
        } else if offered.is_virtual {
            match (database.providers(name), wanted.state) {
                (providers, _) if providers.is_empty() => needed.push(name.clone()),
                (providers, State::Latest) => needed.extend(providers.into_iter().map(String::from)),
                _ => {}
            }
            continue;
        }
        let Some(best) = specification.best(offered.versions.iter().map(String::as_str))? else {
            bail!("no available installation candidate for {specification}");
        };
        if !is_met || !is_at_least(installed.unwrap_or_default(), best)? {
            needed.push(specification.version.as_ref().map_or(name.clone(), |_| format!("{name}={best}")));
        }
    }
    Ok(needed)
}

struct Offered {
    is_virtual: bool,
    /// apt's own choice, and then the rest from the highest.
    versions: Vec<String>,
}

impl Offered {
    fn of(wanted: &Apt, name: &str) -> Result<Option<Self>> {
        let release = wanted.default_release.iter().map(|release| format!("--target-release={release}"));
        // Without the setting, a name that no package has is taken for a regular expression.
        let words = ["-o", "APT::Cmd::Pattern-Only=true", "policy", "--", name].map(String::from);
        let policy = ask("apt-cache", release.chain(words))?;
        let candidate = policy
            .lines()
            .filter_map(|line| line.strip_prefix("  Candidate: "))
            .filter(|version| *version != "(none)");
        let table =
            policy.lines().filter_map(|line| line.strip_prefix("     ").or(line.strip_prefix(" *** ")));
        // A negative priority forbids a version.
        let rows = table.filter_map(|row| row.split_once(' ')).filter(|(version, _)| !version.is_empty());
        let is_virtual = rows.clone().next().is_none();
        let others = rows.filter(|(_, priority)| !priority.starts_with('-')).map(|(version, _)| version);
        Ok(policy
            .contains("  Candidate: ")
            .then(|| Self { is_virtual, versions: candidate.chain(others).map(String::from).collect() }))
    }
}
