//! The languages that have an SDK. Each has a module that turns a plugin's folder into a component.

mod c;
mod go;
mod javascript;
mod python;
mod rust;

use std::fmt;
use std::path::Path;

use drover_value::Result;

use crate::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Python,
    JavaScript,
    Go,
    C,
}

impl Language {
    pub const ALL: [Self; 5] = [Self::Rust, Self::Python, Self::JavaScript, Self::Go, Self::C];

    pub(crate) fn title(self) -> String {
        format!("{self:?}")
    }

    /// Any of these files makes a folder this language's.
    pub(crate) fn markers(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["Cargo.toml"],
            Self::Python => &["plugin.py"],
            Self::JavaScript => &javascript::ENTRIES,
            Self::Go => &["go.mod"],
            Self::C => &["plugin.c"],
        }
    }

    /// The file that a new plugin's code is in.
    pub fn source(self) -> &'static str {
        match self {
            Self::Rust => "src/lib.rs",
            Self::Go => "plugin.go",
            _ => self.markers()[0],
        }
    }

    pub(crate) fn build(self, project: &Project, cache: &Path) -> Result<Vec<u8>> {
        match self {
            Self::Rust => rust::build(project, cache),
            Self::Python => python::build(project),
            Self::JavaScript => javascript::build(project),
            Self::Go => go::build(project),
            Self::C => c::build(project),
        }
    }
}

/// As `--lang` and the folders of `sdk/` spell it.
impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.title().to_lowercase())
    }
}
