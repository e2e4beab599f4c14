//! Which of the packages that a task names need `apt-get`.

use std::fmt;

use drover_files::wildcard;
use drover_sdk::{Result, bail};

use super::{Apt, State};
use crate::dpkg::{self, Database};
use crate::policy::{self, Offer};

#[derive(Clone)]
enum Constraint {
    Any,
    Matching(String),
    AtLeast(String),
}

pub struct Specification {
    pub name: String,
    constraint: Constraint,
}

impl Specification {
    fn parse(text: &str, database: &Database) -> Result<Self> {
        if text.matches('=').count() > 1 {
            bail!("invalid package spec: {text}");
        }
        let (name, constraint) = match (text.split_once(">="), text.split_once('=')) {
            (Some((name, least)), _) => (name, Constraint::AtLeast(least.into())),
            (_, Some((name, ""))) => (name, Constraint::Any),
            (_, Some((name, pattern))) => (name, Constraint::Matching(pattern.into())),
            _ => (text, Constraint::Any),
        };
        Ok(Self { name: database.short_name(name).into(), constraint })
    }

    fn admits(&self, version: &str) -> Result<bool> {
        match &self.constraint {
            Constraint::Any => Ok(true),
            Constraint::Matching(pattern) => Ok(wildcard::matches(pattern, version)),
            Constraint::AtLeast(least) => dpkg::compare(version, ">=", least),
        }
    }

    /// Whether what is installed will do, whatever the lists offer. As in Ansible, a version with a
    /// wildcard asks for the highest that matches, even without `latest`.
    fn is_settled_by(&self, installed: Option<&str>, state: State) -> Result<bool> {
        match (installed, &self.constraint) {
            (Some(installed), Constraint::Matching(pattern)) => Ok(installed == pattern),
            (Some(installed), _) if state != State::Latest => self.admits(installed),
            _ => Ok(false),
        }
    }

    /// Only an `=` overrides apt's own choice.
    fn best<'a>(&self, offer: &'a Offer) -> Result<Option<&'a str>> {
        if let Constraint::Matching(pattern) = &self.constraint {
            let allowed = offer.versions.iter().filter(|version| !version.is_forbidden);
            return Ok(allowed
                .map(|version| version.number.as_str())
                .find(|number| wildcard::matches(pattern, number)));
        }
        match offer.candidate.as_deref() {
            Some(candidate) if self.admits(candidate)? => Ok(Some(candidate)),
            _ => Ok(None),
        }
    }
}

impl fmt::Display for Specification {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.constraint {
            Constraint::Any => out.write_str(&self.name),
            Constraint::Matching(pattern) => write!(out, "{}={pattern}", self.name),
            Constraint::AtLeast(least) => write!(out, "{}>={least}", self.name),
        }
    }
}

/// With every package that a wildcard matches in its place.
pub fn expand(names: &[&str], database: &Database) -> Result<Vec<Specification>> {
    let mut all = Vec::new();
    for name in names {
        let specification = Specification::parse(name, database)?;
        if !specification.name.contains(['*', '?', '[']) {
            all.push(specification);
            continue;
        }
        let matching = matching(&specification.name)?.into_iter();
        all.extend(matching.map(|name| Specification { name, constraint: specification.constraint.clone() }));
    }
    Ok(all)
}

/// The real packages, which are foreign only if the pattern has an architecture.
fn matching(pattern: &str) -> Result<Vec<String>> {
    let (stem, architecture) = dpkg::split(pattern);
    let names = policy::names()?.into_iter().filter(|name| wildcard::matches(stem, name));
    let names = Vec::from_iter(names.map(|name| format!("{name}:{}", architecture.unwrap_or("native"))));
    let offers = policy::offers(&Vec::from_iter(names.iter().map(String::as_str)), None)?;
    let real = Vec::from_iter(
        offers.into_iter().filter(|(_, offer)| !offer.versions.is_empty()).map(|(name, _)| name),
    );
    if real.is_empty() {
        bail!("No package(s) matching '{pattern}' available");
    }
    Ok(real)
}

pub fn to_remove(wanted: &Apt, names: &[&str], database: &Database) -> Result<Vec<String>> {
    let mut doomed = Vec::new();
    for specification in expand(names, database)? {
        let found = database.packages.iter().find(|package| package.name == specification.name);
        if let Some(package) = found.filter(|package| wanted.purge || !package.is_removed())
            && specification.admits(&package.version)?
        {
            doomed.push(specification.name);
        }
    }
    Ok(doomed)
}

pub fn to_install(
    wanted: &Apt,
    specifications: &[Specification],
    database: &Database,
) -> Result<Vec<String>> {
    let mut open = Vec::new();
    for specification in specifications {
        if !specification.is_settled_by(database.version(&specification.name), wanted.state)? {
            open.push(specification);
        }
    }
    let names = Vec::from_iter(open.iter().map(|specification| specification.name.as_str()));
    let offers = policy::offers(&names, wanted.release())?;
    let mut needed = Vec::new();
    for specification in open {
        let name = &specification.name;
        let installed = database.version(name);
        match offers.get(name).filter(|offer| !offer.versions.is_empty()) {
            None => needed.extend(for_virtual(wanted, specification, database)?),
            Some(_) if installed.is_none() && wanted.only_upgrade => {}
            Some(offer) => match specification.best(offer)? {
                Some(best) => needed.extend((installed != Some(best)).then(|| format!("{name}={best}"))),
                None if installed.map_or(Ok(false), |installed| specification.admits(installed))? => {}
                None => bail!("no available installation candidate for {specification}"),
            },
        }
    }
    Ok(needed)
}

/// An installed provider stands for the package. Without one, `apt-get` chooses or refuses to.
fn for_virtual(wanted: &Apt, specification: &Specification, database: &Database) -> Result<Vec<String>> {
    let name = &specification.name;
    let installed = Vec::from_iter(database.providers(name).map(|package| Specification {
        name: package.name.clone(),
        constraint: specification.constraint.clone(),
    }));
    if !installed.is_empty() {
        return to_install(wanted, &installed, database);
    }
    if policy::providers(name)?.is_empty() {
        bail!("No package matching '{name}' is available");
    }
    Ok(Vec::from_iter((!wanted.only_upgrade).then(|| specification.to_string())))
}
