//! Chooses one version of each collection. It takes the best that fits, and goes back where that leads nowhere.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use drover_value::{Diagnostic, Result};
use semver::Version;

use super::folder::{self, Description};
use crate::lock::Pin;
use crate::requirements::Wanted;
use crate::server::{GALAXY, Release};
use crate::source::Source;
use crate::tree::Staging;
use crate::version::{self, Range};
use crate::{CollectionRequirement, Installer, Server};

const MOST_TRIES: usize = 5000;
const MOST_COLLECTIONS: usize = 1000;

#[derive(Clone)]
pub struct Choice<'a> {
    pub name: String,
    pub version: Version,
    pub provenance: Provenance<'a>,
    dependencies: Vec<(String, String)>,
}

#[derive(Clone)]
pub enum Provenance<'a> {
    Installed(PathBuf),
    Server(Asked<'a>, Rc<Release>),
    Prepared { folder: PathBuf, source: String, commit: Option<String>, is_live: bool },
}

/// A server that is configured, or one that only a requirement names.
#[derive(Clone)]
pub enum Asked<'a> {
    Known(&'a Server),
    Other(Rc<Server>),
}

impl std::ops::Deref for Asked<'_> {
    type Target = Server;

    fn deref(&self) -> &Server {
        match self {
            Self::Known(server) => server,
            Self::Other(server) => server,
        }
    }
}

#[derive(Clone)]
struct Demand {
    name: String,
    range: Range,
    server: Option<String>,
    /// The collection that depends on it, unless the operator asks for it.
    by: Option<String>,
}

pub struct Resolution<'a> {
    installer: &'a Installer<'a>,
    staging: &'a Staging,
    paths: &'a [PathBuf],
    pins: &'a [Pin],
    /// What came from elsewhere than a server, by name, and the sources that have been read.
    given: HashMap<String, Choice<'a>>,
    sources: Vec<Source>,
    listings: HashMap<String, Vec<(Version, Asked<'a>)>>,
    releases: HashMap<(String, Version), Rc<Release>>,
    tries: usize,
    /// The first dead end, which is the one that explains most.
    conflict: Option<Diagnostic>,
}

impl<'a> Resolution<'a> {
    pub fn new(
        installer: &'a Installer<'a>,
        staging: &'a Staging,
        paths: &'a [PathBuf],
        pins: &'a [Pin],
    ) -> Self {
        let (given, sources, listings, releases, tries, conflict) = Default::default();
        let pins = if installer.manner.upgrade { &[] } else { pins };
        Self { installer, staging, paths, pins, given, sources, listings, releases, tries, conflict }
    }

    pub fn solve(mut self, wanted: &[CollectionRequirement]) -> Result<Vec<Choice<'a>>> {
        let (mut demands, mut chosen) = (Vec::new(), Vec::new());
        for CollectionRequirement(wanted) in wanted {
            demands.extend(self.demands(wanted, None, true)?);
        }
        match self.extend(&mut chosen, &mut demands)? {
            true => Ok(chosen),
            false => {
                Err(self.conflict.unwrap_or_else(|| Diagnostic::new("the requirements can't all be met")))
            }
        }
    }

    fn demands(&mut self, wanted: &Wanted, by: Option<&str>, may_be_local: bool) -> Result<Vec<Demand>> {
        let by = by.map(str::to_owned);
        match wanted.clone() {
            Wanted::Galaxy { name, range, server } => Ok(vec![Demand { name, range, server, by }]),
            Wanted::Elsewhere(source) => {
                self.take_in(&source, may_be_local).map_err(|cause| {
                    cause.during(format_args!("can't install from {}", source.describe()))
                })?;
                let is_its = |choice: &&Choice| matches!(&choice.provenance, Provenance::Prepared { source: own, .. } if *own == source.describe());
                let mut names =
                    Vec::from_iter(self.given.values().filter(is_its).map(|choice| choice.name.clone()));
                names.sort();
                Ok(names
                    .into_iter()
                    .map(|name| Demand { name, range: Range::default(), server: None, by: by.clone() })
                    .collect())
            }
        }
    }

    fn take_in(&mut self, source: &Source, may_be_local: bool) -> Result<()> {
        if self.sources.contains(source) {
            return Ok(());
        }
        self.sources.push(source.clone());
        let commit = self
            .pins
            .iter()
            .find(|pin| pin.source == source.describe())
            .and_then(|pin| pin.commit.as_deref());
        let obtained = source.obtain(self.installer, self.staging, commit, may_be_local)?;
        let found = folder::collections_in(&obtained.folder);
        if found.is_empty() {
            return Err(Diagnostic::new("it has neither a galaxy.yml nor a MANIFEST.json"));
        }
        for from in found {
            let folder = self.staging.place();
            let Description { name, version, dependencies } =
                folder::build(&from, &folder, obtained.is_live)?;
            let provenance = Provenance::Prepared {
                folder,
                source: source.describe(),
                commit: obtained.commit.clone(),
                is_live: obtained.is_live,
            };
            // What the operator names comes first, and no dependency takes its place.
            self.given.entry(name.clone()).or_insert(Choice { name, version, provenance, dependencies });
        }
        Ok(())
    }

    /// Says whether all demands could be met. If not, both lists are as they were.
    fn extend(&mut self, chosen: &mut Vec<Choice<'a>>, demands: &mut Vec<Demand>) -> Result<bool> {
        let Some(name) = demands
            .iter()
            .map(|demand| demand.name.clone())
            .find(|name| chosen.iter().all(|choice| choice.name != *name))
        else {
            return Ok(true);
        };
        let (own, before) =
            (Vec::from_iter(demands.iter().filter(|demand| demand.name == name).cloned()), demands.len());
        let mut tried = Vec::new();
        while let Some(choice) = self.next_candidate(&own, &tried)? {
            self.tries += 1;
            if self.tries > MOST_TRIES || chosen.len() == MOST_COLLECTIONS {
                return Err(Diagnostic::new("the requirements have too many dependencies to work out")
                    .hint("pin more versions"));
            }
            tried.push(choice.version.clone());
            demands.extend(self.dependencies(&choice)?);
            chosen.push(choice);
            let is_broken = |choice: &&Choice| {
                demands[before..]
                    .iter()
                    .any(|demand| demand.name == choice.name && !demand.range.allows(&choice.version))
            };
            let broken = chosen.iter().find(is_broken).map(|choice| choice.name.clone());
            match broken {
                Some(broken) => self.note_conflict(&broken, demands),
                None if self.extend(chosen, demands)? => return Ok(true),
                None => {}
            }
            chosen.pop();
            demands.truncate(before);
        }
        self.note_conflict(&name, demands);
        Ok(false)
    }

    fn note_conflict(&mut self, name: &str, demands: &[Demand]) {
        let describe = |demand: &Demand| {
            format!("{} (asked by {})", demand.range, demand.by.as_deref().unwrap_or("you"))
        };
        let ranges =
            Vec::from_iter(demands.iter().filter(|demand| demand.name == name).map(describe)).join(" and ");
        let cause = match self.listings.get(name) {
            Some(listed) if listed.is_empty() => {
                Diagnostic::new(format!("no server has the collection {name} {ranges}"))
            }
            _ => Diagnostic::new(format!("no version of {name} is {ranges}"))
                .hint("loosen a range; a prerelease needs --pre"),
        };
        self.conflict.get_or_insert(cause);
    }

    fn dependencies(&mut self, choice: &Choice) -> Result<Vec<Demand>> {
        let (by, mut demands) = (format!("{}:{}", choice.name, choice.version), Vec::new());
        let is_local =
            |own: &String| self.sources.iter().any(|source| source.is_local() && source.describe() == *own);
        let may_be_local =
            matches!(&choice.provenance, Provenance::Prepared { source, .. } if is_local(source));
        for (name, range) in choice.dependencies.iter().filter(|_| self.installer.manner.with_dependencies) {
            let wanted = CollectionRequirement::named(name, Some(range.clone()), None);
            let found = wanted.and_then(|wanted| self.demands(&wanted.0, Some(&by), may_be_local));
            demands.extend(found.map_err(|cause| cause.during(format_args!("a dependency of {by}")))?);
        }
        Ok(demands)
    }

    /// What was given; or else the pinned version, the installed one, and then the others from the latest down.
    fn next_candidate(&mut self, demands: &[Demand], tried: &[Version]) -> Result<Option<Choice<'a>>> {
        let (name, manner) = (&demands[0].name, self.installer.manner);
        let fits = |version: &Version| {
            !tried.contains(version) && demands.iter().all(|demand| demand.range.allows(version))
        };
        if let Some(given) = self.given.get(name) {
            return Ok(Some(given.clone()).filter(|given| fits(&given.version)));
        }
        let pin = self.pins.iter().find(|pin| pin.name == *name && pin.source == GALAXY);
        let pinned = pin.and_then(|pin| version::parse(pin.version.as_ref()?)).filter(fits);
        let is_replaced = manner.replaces(demands.iter().all(|demand| demand.by.is_some()));
        let installed = self.installed(name).filter(|installed| !is_replaced && fits(&installed.version));
        if let Some(installed) = installed
            .clone()
            .filter(|own| !manner.upgrade && pinned.as_ref().is_none_or(|pinned| *pinned == own.version))
        {
            return Ok(Some(installed));
        }
        let is_offered = |version: &Version| {
            version.pre.is_empty()
                || manner.prereleases
                || demands.iter().any(|demand| demand.range.pins(version))
        };
        let listed = self.listing(name, demands.iter().find_map(|demand| demand.server.as_deref()))?;
        let best = listed.iter().find(|(version, _)| {
            pinned.as_ref().map_or_else(|| fits(version) && is_offered(version), |pinned| pinned == version)
        });
        match (best.cloned(), installed, pinned) {
            (None, _, Some(pinned)) => {
                Err(Diagnostic::new(format!("no server has {name}:{pinned}, which the lock file pins"))
                    .hint("use --upgrade"))
            }
            (best, Some(installed), None)
                if best.as_ref().is_none_or(|(version, _)| *version <= installed.version) =>
            {
                Ok(Some(installed))
            }
            (best, ..) => best.map(|(version, server)| self.offered(name, version, server)).transpose(),
        }
    }

    fn installed(&self, name: &str) -> Option<Choice<'a>> {
        let folder = self
            .paths
            .iter()
            .map(|path| folder::root_in(path).join(name.replace('.', "/")))
            .find(|folder| folder.is_dir())?;
        let Description { version, dependencies, .. } = Description::of_installed(&folder)?;
        Some(Choice { name: name.into(), version, provenance: Provenance::Installed(folder), dependencies })
    }

    /// The latest first. Only the first server that has the collection counts, so that a public one can't outbid a private one.
    fn listing(&mut self, name: &str, named: Option<&str>) -> Result<&[(Version, Asked<'a>)]> {
        if !self.listings.contains_key(name) {
            let known = self
                .installer
                .servers
                .iter()
                .filter(|server| named.is_none_or(|named| server.answers_to(named)));
            let mut servers = Vec::from_iter(known.map(Asked::Known));
            servers.extend(
                named
                    .filter(|_| servers.is_empty())
                    .map(|url| Asked::Other(Rc::new((self.installer.other_server)(url)))),
            );
            let mut listed = Vec::new();
            for server in servers.iter().filter(|_| !self.installer.manner.offline) {
                if listed.is_empty() {
                    listed.extend(
                        server
                            .collection_versions(name)?
                            .iter()
                            .filter_map(|text| Some((Version::parse(text).ok()?, server.clone()))),
                    );
                }
            }
            listed.sort_by(|one, other| other.0.cmp(&one.0));
            self.listings.insert(name.into(), listed);
        }
        Ok(&self.listings[name])
    }

    fn offered(&mut self, name: &str, version: Version, server: Asked<'a>) -> Result<Choice<'a>> {
        let key = (name.to_owned(), version.clone());
        if !self.releases.contains_key(&key) {
            self.releases.insert(key.clone(), server.release(name, &version.to_string())?.into());
        }
        let release = self.releases[&key].clone();
        let dependencies = release.metadata.dependencies.clone().into_iter().collect();
        Ok(Choice {
            name: name.into(),
            version,
            provenance: Provenance::Server(server, release),
            dependencies,
        })
    }
}
