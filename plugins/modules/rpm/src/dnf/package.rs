use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use drover_files::wildcard;

use super::version;

/// One build of a package.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Package {
    pub name: String,
    pub epoch: String,
    pub version: String,
    pub release: String,
    pub architecture: String,
}

impl Package {
    /// `edition` is `[EPOCH:]VERSION-RELEASE`.
    pub fn new(name: &str, architecture: &str, edition: &str) -> Option<Self> {
        let (epoch, rest) = edition.split_once(':').unwrap_or(("0", edition));
        let (version, release) = rest.split_once('-')?;
        Some(Self {
            name: name.to_owned(),
            epoch: epoch.to_owned(),
            version: version.to_owned(),
            release: release.to_owned(),
            architecture: architecture.to_owned(),
        })
    }

    /// From a line that starts with the name, the architecture and the edition.
    pub fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        Self::new(words.next()?, words.next()?, words.next()?)
    }

    /// Whether a pattern fits one of the ways in which dnf lets a package be spelt.
    pub fn answers_to(&self, pattern: &str) -> bool {
        let Self { name, epoch, version, release, architecture } = self;
        if !has_wildcard(pattern) && !pattern.starts_with(name) {
            return false;
        }
        let spellings = [
            name.clone(),
            format!("{name}.{architecture}"),
            format!("{name}-{version}"),
            format!("{name}-{version}-{release}"),
            format!("{name}-{version}-{release}.{architecture}"),
            format!("{name}-{epoch}:{version}"),
            format!("{name}-{epoch}:{version}-{release}"),
            format!("{name}-{epoch}:{version}-{release}.{architecture}"),
        ];
        spellings.iter().any(|spelling| wildcard::matches(pattern, spelling))
    }

    /// Whether an upgrade or a downgrade could lead from one to the other.
    pub fn is_version_of(&self, other: &Self) -> bool {
        let architectures = [self.architecture.as_str(), other.architecture.as_str()];
        self.name == other.name
            && (self.architecture == other.architecture || architectures.contains(&"noarch"))
    }

    pub fn compare_editions(&self, other: &Self) -> Ordering {
        version::compare(&self.epoch, &other.epoch)
            .then_with(|| version::compare(&self.version, &other.version))
            .then_with(|| version::compare(&self.release, &other.release))
    }
}

impl Display for Package {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { name, epoch, version, release, architecture } = self;
        match epoch.as_str() {
            "0" => write!(out, "{name}-{version}-{release}.{architecture}"),
            _ => write!(out, "{name}-{epoch}:{version}-{release}.{architecture}"),
        }
    }
}

pub fn has_wildcard(pattern: &str) -> bool {
    pattern.contains(['*', '?', '['])
}
