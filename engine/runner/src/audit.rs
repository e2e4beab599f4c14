//! The file that `--audit` names: a line of JSON for each thing that a plugin did or was denied.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use drover_grants::Act;
use drover_plugin::Package;
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;

pub struct Audit {
    pub(crate) path: PathBuf,
    /// Holds the first error, after which nothing more is written.
    file: Mutex<io::Result<File>>,
}

impl Audit {
    /// An existing file is added to.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().append(true).create(true).mode(0o600).open(path);
        let path = std::path::absolute(path).map_err(Diagnostic::new)?;
        let audit = Self { path, file: Mutex::new(file) };
        audit.check().map(|()| audit)
    }

    /// For what a script does when it is asked for its plugins, which belongs to no task.
    pub fn record_loading(&self, package: &Package, act: &Act, grants: &Path) {
        let mut entry = Self::entry(package, act);
        (entry["sha256"], entry["grants"]) =
            (package.digest.as_str().into(), grants.to_string_lossy().into());
        self.write(&entry);
    }

    /// The keys that every entry has, as they are for an act of the package's file itself.
    pub(crate) fn entry(package: &Package, act: &Act) -> serde_json::Value {
        serde_json::json!({
            "time": jiff::Timestamp::now().to_string(),
            "host": null, "task": null, "origin": null,
            "plugin": package.name,
            "kind": "file",
            "package": package.path.as_ref().map(|path| path.to_string_lossy()),
            "on": "controller",
            "action": act.action(),
            "subject": act.subject,
            "verdict": if act.allowed { "allowed" } else { "denied" },
        })
    }

    /// Unbuffered, so that a run that is killed has its record.
    pub(crate) fn write(&self, entry: &serde_json::Value) {
        // JSON leaves these as they are, and a terminal may act on them.
        let escape = |letter: char| match letter.is_control() {
            true => format!("\\u{:04x}", u32::from(letter)),
            false => letter.to_string(),
        };
        let line = entry.to_string().chars().map(escape).collect::<String>() + "\n";
        let mut file = self.file.lock();
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
    }

    /// Fails once a line has been lost, so that nothing more runs unrecorded.
    pub(crate) fn check(&self) -> Result<()> {
        let cannot =
            |error| Diagnostic::new(format!("can't write the audit log {}: {error}", self.path.display()));
        self.file.lock().as_ref().map(drop).map_err(cannot)
    }
}
