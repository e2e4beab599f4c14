//! The items of `name`.

use std::fmt;

use drover_sdk::{Result, bail};
use pep440_rs::{Version, VersionSpecifiers};

const OPERATORS: [char; 5] = ['<', '>', '=', '!', '~'];
const VERSION_CONTROL: [&str; 4] = ["bzr+", "git+", "hg+", "svn+"];

pub enum Requirement {
    /// `NAME[EXTRAS]VERSIONS; MARKER`, with no spaces but in the marker.
    Named { name: String, extras: String, versions: Vec<String>, marker: Option<String> },
    /// A path, a URL, or whatever else only pip can read.
    Other(String),
}

/// A list that was given as text is cut at every comma, even those within a requirement.
pub fn parse_all(items: &[String]) -> Vec<Requirement> {
    let mut whole = Vec::<String>::new();
    for piece in
        items.iter().flat_map(|item| item.split(',')).map(str::trim).filter(|piece| !piece.is_empty())
    {
        match whole.last_mut() {
            Some(last)
                if piece.starts_with(OPERATORS) && !piece.starts_with("~/")
                    || last.rfind('[') > last.rfind(']') =>
            {
                *last = format!("{last},{piece}");
            }
            _ => whole.push(piece.to_owned()),
        }
    }
    whole.iter().map(|text| Requirement::parse(text)).collect()
}

impl Requirement {
    fn parse(text: &str) -> Self {
        Self::parse_named(text).unwrap_or_else(|| Self::Other(text.to_owned()))
    }

    fn parse_named(text: &str) -> Option<Self> {
        let (body, marker) =
            text.split_once(';').map_or((text, None), |(body, marker)| (body, Some(marker.trim())));
        let is_in_name = |character: char| character.is_ascii_alphanumeric() || "-_.".contains(character);
        let (name, rest) = body.split_at(body.find(|character| !is_in_name(character)).unwrap_or(body.len()));
        let rest = rest.replace([' ', '(', ')'], "");
        let (extras, versions) =
            rest.split_at(rest.find(']').filter(|_| rest.starts_with('[')).map_or(0, |end| end + 1));
        if !name.starts_with(char::is_alphanumeric) || versions.parse::<VersionSpecifiers>().is_err() {
            return None;
        }
        let mut versions =
            Vec::from_iter(versions.split(',').filter(|part| !part.is_empty()).map(String::from));
        versions.sort();
        Some(Self::Named {
            name: name.into(),
            extras: extras.into(),
            versions,
            marker: marker.map(String::from),
        })
    }

    pub fn set_version(&mut self, version: &str) -> Result<()> {
        if matches!(self, Self::Named { versions, .. } if !versions.is_empty()) {
            bail!(
                "The 'version' argument conflicts with any version specifier provided along with a package name. \
                 Please keep the version specifier, but remove the 'version' argument."
            );
        }
        let version = version.trim();
        let operator = if version.is_empty() || version.starts_with(OPERATORS) { "" } else { "==" };
        *self = Self::parse(&match self.to_string().split_once(';') {
            Some((body, marker)) => format!("{body}{operator}{version};{marker}"),
            None => format!("{self}{operator}{version}"),
        });
        Ok(())
    }

    pub fn is_in_version_control(&self) -> bool {
        matches!(self, Self::Other(text) if VERSION_CONTROL.iter().any(|scheme| text.starts_with(scheme)))
    }

    pub fn is_met_by(&self, installed: &str, version: &str) -> bool {
        let Self::Named { name, versions, .. } = self else { return false };
        let admits = || {
            Some(
                versions
                    .join(",")
                    .parse::<VersionSpecifiers>()
                    .ok()?
                    .contains(&version.parse::<Version>().ok()?),
            )
        };
        canonical(name) == canonical(installed) && (versions.is_empty() || admits() == Some(true))
    }
}

/// As PEP 503 compares names.
fn canonical(name: &str) -> String {
    Vec::from_iter(name.split(['-', '_', '.']).filter(|part| !part.is_empty())).join("-").to_lowercase()
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named { name, extras, versions, marker } => {
                write!(out, "{name}{extras}{}", versions.join(","))?;
                marker.iter().try_for_each(|marker| write!(out, "; {marker}"))
            }
            Self::Other(text) => out.write_str(text),
        }
    }
}
