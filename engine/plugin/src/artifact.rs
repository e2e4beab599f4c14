//! Compiled packages, and what they are compiled for.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use rustix::process::{Resource, getrlimit};

/// A compiled package in the controller's cache.
#[derive(Debug)]
pub struct Artifact {
    /// Hexadecimal. It covers the package, the compiler's version and its settings, and names the
    /// file in a target's cache.
    pub key: String,
    pub path: PathBuf,
}

impl Artifact {
    /// The modification time of every finished entry of a cache. Whatever writes to the file or cuts it
    /// short resets that, so damage shows without megabytes being read and summed in each run.
    pub fn seal() -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
    }
}

/// All that compiled code depends on, in the process that runs it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Platform {
    /// As Rust names it, such as `x86_64-unknown-linux-gnu`.
    pub target: String,
    /// Whether its address space is limited, as by `ulimit -v`.
    pub is_cramped: bool,
}

const SYSTEM: &str = match () {
    () if cfg!(target_os = "macos") => "apple-darwin",
    () if cfg!(target_env = "musl") => "unknown-linux-musl",
    () => "unknown-linux-gnu",
};

impl Platform {
    pub fn own() -> Self {
        Self {
            target: format!("{}-{SYSTEM}", std::env::consts::ARCH),
            is_cramped: getrlimit(Resource::As).current.is_some(),
        }
    }
}
