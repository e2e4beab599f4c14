//! The fields of a package that name others, such as `Depends`.

use drover_sdk::Result;

use crate::dpkg::{self, Database, Package};
use crate::policy;

/// `NAME` or `NAME (RELATION VERSION)`.
struct Relation<'a> {
    name: &'a str,
    bound: Option<(&'a str, &'a str)>,
}

impl<'a> Relation<'a> {
    fn parse(text: &'a str) -> Self {
        let (name, rest) = text.split_once('(').unwrap_or((text, ""));
        Self { name: dpkg::split(name.trim()).0, bound: rest.trim().trim_end_matches(')').split_once(' ') }
    }

    fn admits(&self, version: Option<&str>) -> Result<bool> {
        match (self.bound, version) {
            (None, _) => Ok(true),
            (Some((relation, bound)), Some(version)) => dpkg::compare(version, relation, bound),
            (Some(_), None) => Ok(false),
        }
    }

    /// By its own name, or by one that it provides.
    fn is_met_by(&self, package: &Package) -> Result<bool> {
        let own = (dpkg::split(&package.name).0, Some(package.version.as_str()));
        for (name, version) in package.provided().chain([own]) {
            if name == self.name && self.admits(version)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A field's entries, each of which may have alternatives.
pub fn entries(field: &str) -> impl Iterator<Item = &str> {
    field.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// Whether any of a field's entries means that package.
pub fn names(field: &str, package: &Package) -> Result<bool> {
    entries(field).try_fold(false, |found, entry| Ok(found || Relation::parse(entry).is_met_by(package)?))
}

/// Finds packages for the dependencies of a package's file.
pub struct Resolver<'a> {
    pub database: &'a Database,
    pub architecture: &'a str,
}

impl Resolver<'_> {
    /// Whether any of an entry's alternatives is installed.
    pub fn is_met(&self, entry: &str) -> Result<bool> {
        for relation in entry.split('|').map(Relation::parse) {
            let foreign = self.foreign_name(&relation);
            // Another architecture's copy of an installed library is no use.
            let offers = policy::offers(&Vec::from_iter(foreign.as_deref()), None)?;
            let needs_foreign = offers.values().any(|offer| !offer.versions.is_empty());
            for package in self.database.installed() {
                let suits = match dpkg::split(&package.name).1 {
                    Some(architecture) => architecture == self.architecture,
                    None => !needs_foreign || package.architecture == "all",
                };
                if suits && relation.is_met_by(package)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn foreign_name(&self, relation: &Relation) -> Option<String> {
        let name = format!("{}:{}", relation.name, self.architecture);
        (self.database.short_name(&name) == name).then_some(name)
    }

    /// The first alternative that apt offers, itself or through its only provider.
    pub fn choose(&self, entry: &str) -> Result<Option<String>> {
        for relation in entry.split('|').map(Relation::parse) {
            for name in self.foreign_name(&relation).into_iter().chain([relation.name.to_owned()]) {
                let Some(offer) = policy::offers(&[&name], None)?.remove(&name) else { continue };
                if offer.candidate.is_some() && relation.admits(offer.candidate.as_deref())? {
                    return Ok(Some(name));
                }
                if offer.versions.is_empty()
                    && let [provider] = policy::providers(&name)?.as_slice()
                {
                    return Ok(Some(provider.clone()));
                }
            }
        }
        Ok(None)
    }
}
