//! The folder that a callback writes in.

use drover_files::directory;
use drover_sdk::{Context, ErrorKind, Result, bail, fs};

pub struct Folder(String);

impl Folder {
    /// Makes it at once, so that a wrong path is reported before any task runs.
    pub fn create(path: String) -> Result<Self> {
        if path.is_empty() {
            bail!("the folder to write in has an empty name");
        }
        for missing in directory::missing(&path)? {
            match fs::create_directory(missing, 0o777) {
                // Another run may have made it since.
                Err(error) if error.kind == ErrorKind::AlreadyExists => {}
                made => made.context("can't make a folder")?,
            }
        }
        if !directory::is_directory(&path) {
            bail!("{path} is not a folder");
        }
        Ok(Self(path))
    }

    /// The name may be a host's, which a target can choose through `add_host`.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        if matches!(name, "" | "." | "..") || name.contains(['/', '\0']) {
            bail!("{name:?} can't be the name of a file in {}", self.0);
        }
        fs::replace(&format!("{}/{name}", self.0), contents, 0o666).context("can't write a file")
    }
}
