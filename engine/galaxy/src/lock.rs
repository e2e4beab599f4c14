//! The lock file: what each requirement was found to mean, and the digest of its files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use drover_value::{Diagnostic, Result};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const HEADING: &str = "# Written by `drover galaxy install`. Commit it. `--upgrade` renews it.\n";

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    format: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) collections: Vec<Pin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) roles: Vec<Pin>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pin {
    pub name: String,
    pub source: String,
    pub version: Option<String>,
    pub commit: Option<String>,
    pub sha256: Option<String>,
}

impl Default for Lock {
    fn default() -> Self {
        Self { format: FORMAT, collections: Vec::new(), roles: Vec::new() }
    }
}

impl Lock {
    pub fn beside(requirements: &Path) -> PathBuf {
        requirements.with_extension("lock")
    }

    /// A file that is missing pins nothing.
    pub fn read(path: &Path) -> Result<Self> {
        let invalid = |cause: &dyn std::fmt::Display| {
            Diagnostic::new(format!("can't read {}: {cause}", path.display()))
                .hint("mend it, or remove it to have it made anew")
        };
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            text => text.map_err(|error| invalid(&error))?,
        };
        let table: toml::Table = text.parse().map_err(|error| invalid(&error))?;
        if table.get("format").and_then(toml::Value::as_integer).is_some_and(|format| format > FORMAT.into())
        {
            return Err(
                Diagnostic::new(format!("{} is from a later drover", path.display())).hint("upgrade drover")
            );
        }
        toml::from_str(&text).map_err(|error| invalid(&error))
    }

    pub fn text(&self) -> String {
        HEADING.to_owned() + &toml::to_string(self).expect("it holds only text and a number")
    }
}

impl Pin {
    /// `self` is what was fetched.
    pub fn check_against(&self, pinned: Option<&Self>) -> Result<()> {
        let is_same_release =
            |pinned: &&Self| pinned.version == self.version || self.source != crate::server::GALAXY;
        match pinned
            .filter(is_same_release)
            .and_then(|pinned| pinned.sha256.as_ref())
            .zip(self.sha256.as_ref())
        {
            Some((expected, found)) if !expected.eq_ignore_ascii_case(found) => {
                let cause = format!(
                    "{} is not what the lock file says: its sha256 digest is {found}, and not {expected}",
                    self.name
                );
                Err(Diagnostic::new(cause).hint("if you trust the new files, use --upgrade"))
            }
            _ => Ok(()),
        }
    }
}
