//! What the formats have in common.

use drover_files::Tool;
use drover_sdk::fs::File;
use drover_sdk::{Error, error};

use crate::containment::ExistingLinks;

/// An archive on the target, and where it goes. Both paths are absolute.
pub struct Paths {
    pub source: String,
    pub destination: String,
}

pub struct Member {
    /// Where it goes below the destination.
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Kind {
    File,
    Directory,
    /// With its text, where that is known.
    SymbolicLink(Option<String>),
    /// With the name of the member that it repeats.
    HardLink(String),
}

/// What an archive holds, and what would unpack it.
pub struct Plan {
    /// Ansible's name for the format.
    pub handler: &'static str,
    pub members: Vec<Member>,
    /// There is none if the destination has it all.
    pub extraction: Option<Tool>,
    pub existing_links: ExistingLinks,
    pub diff: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signature {
    Zip,
    /// gzip reads what `compress` wrote, too.
    Gzip,
    Zstd,
    Tar,
    Other,
}

impl Signature {
    pub fn of(source: &str) -> Self {
        let start = File::open(source).and_then(|file| file.read_chunk()).ok().flatten().unwrap_or_default();
        match start.as_slice() {
            _ if start.get(257..262) == Some(b"ustar") => Self::Tar,
            [b'P', b'K', 3, 4, ..] => Self::Zip,
            [0x1f, 0x8b | 0x9d, ..] => Self::Gzip,
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Self::Zstd,
            _ => Self::Other,
        }
    }
}

pub fn no_handler(source: &str, reason: &str) -> Error {
    error!(
        "Failed to find handler for \"{source}\". \
         Make sure the required command to extract the file is installed.\n{reason}"
    )
}
