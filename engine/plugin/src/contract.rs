//! Which version of the contract a package was built for, and whether this drover speaks it.

use std::fmt;

use drover_value::{Diagnostic, Result};
use wasmparser::{Parser, Payload};

/// That of `wit/`.
pub const CURRENT: Version = Version([0, 1, 0]);

/// The latest of each series. It serves the earlier ones of its series too, since it only adds to them.
pub const SERVED: &[Version] = &[CURRENT];

const PACKAGE: &str = "drover:plugin/";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub [u64; 3]);

impl Version {
    fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<_> = text.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        numbers.try_into().ok().map(Self)
    }

    /// As the component model has it: the numbers up to the first that isn't zero.
    fn series(&self) -> &[u64] {
        &self.0[..=self.0.iter().position(|number| *number != 0).unwrap_or(2)]
    }

    /// The name under which a package imports or exports an interface.
    pub fn name_of(self, interface: &str) -> String {
        format!("{PACKAGE}{interface}@{self}")
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.0;
        write!(out, "{major}.{minor}.{patch}")
    }
}

/// Which of `served` runs a package that has these imports and exports.
pub fn choose<'a>(names: impl IntoIterator<Item = &'a str>, served: &[Version]) -> Result<Version> {
    let mut chosen = None;
    for interface in names.into_iter().filter_map(|name| name.strip_prefix(PACKAGE)) {
        let label = interface.split_once('@').map_or("(none)", |(_, version)| version);
        let built = Version::parse(label);
        let fits = |known: &&Version| {
            built.is_some_and(|built| built.series() == known.series() && built <= **known)
        };
        let server = *served.iter().find(fits).ok_or_else(|| skew(label, built, served))?;
        if let Some(other) = chosen.replace(server).filter(|other| *other != server) {
            let cause = format!("it mixes versions {other} and {server} of the plugin contract");
            return Err(Diagnostic::new(cause).hint(REBUILD));
        }
    }
    Ok(chosen.unwrap_or(CURRENT))
}

pub const REBUILD: &str = "rebuild it with this drover: `drover plugin build DIR`";

fn skew(label: &str, built: Option<Version>, served: &[Version]) -> Diagnostic {
    let spoken = Vec::from_iter(served.iter().map(Version::to_string)).join(" and ");
    let label = label.escape_debug();
    let cause =
        format!("it was built for version {label} of the plugin contract, and this drover speaks {spoken}");
    let is_newer = built.is_some_and(|built| served.iter().all(|known| *known < built));
    Diagnostic::new(cause).hint(if is_newer {
        format!("upgrade drover, or {REBUILD}")
    } else {
        REBUILD.into()
    })
}

/// Refuses a component of a version that is not served, without compiling it.
pub fn check(component: &[u8], served: &[Version]) -> Result<()> {
    let (mut names, mut depth) = (Vec::new(), 0);
    // Damage is for the compiler to report.
    for payload in Parser::new(0).parse_all(component).map_while(Result::ok) {
        match payload {
            Payload::Version { .. } => depth += 1,
            Payload::End(_) => depth -= 1,
            Payload::ComponentImportSection(imports) if depth == 1 => {
                names.extend(imports.into_iter().map_while(Result::ok).map(|import| import.name.name));
            }
            Payload::ComponentExportSection(exports) if depth == 1 => {
                names.extend(exports.into_iter().map_while(Result::ok).map(|export| export.name.name));
            }
            _ => {}
        }
    }
    choose(names, served).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_gets_the_latest_of_its_series() {
        let served = [Version([0, 1, 3]), Version([1, 2, 0])];
        let outcome = |versions: &[&str]| {
            let names = Vec::from_iter(versions.iter().map(|version| format!("{PACKAGE}log@{version}")));
            choose(names.iter().map(String::as_str), &served)
                .map_or_else(|cause| cause.to_string(), |version| version.to_string())
        };
        assert_eq!(outcome(&["0.1.0", "0.1.3"]), "0.1.3");
        assert_eq!(outcome(&["1.0.7"]), "1.2.0");
        assert!(outcome(&["0.1.0", "1.0.0"]).starts_with("it mixes versions 0.1.3 and 1.2.0"));
        let refusals =
            [("1.3.0", true), ("2.0.0", true), ("0.0.1", false), ("0.1.4", false), ("1.0.0-rc", false)];
        for (version, is_newer) in refusals {
            let message = outcome(&[version]);
            let start = format!(
                "it was built for version {version} of the plugin contract, and this drover speaks 0.1.3 and 1.2.0"
            );
            assert!(message.starts_with(&start) && message.contains("upgrade") == is_newer, "{message}");
        }
    }
}
