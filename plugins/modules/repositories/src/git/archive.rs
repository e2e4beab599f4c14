//! The `archive` parameter.

use drover_files::checksum::{self, Sha1};
use drover_files::path;
use drover_sdk::{Result, error, fs};

use super::repository::Repository;
use crate::client::{exists, failure};

const FORMATS: [(&str, &str); 4] = [(".zip", "zip"), (".gz", "tar.gz"), (".tar", "tar"), (".tgz", "tgz")];

impl Repository<'_> {
    /// Says whether the task asks for one, and that changed.
    pub fn write_archive(&self) -> Result<bool> {
        let Some(name) = &self.task.archive else { return Ok(false) };
        let Some((_, format)) = FORMATS.iter().find(|(extension, _)| name.ends_with(extension)) else {
            return Err(error!("Unable to get file extension from archive file name : {name}")
                .with("details", "The name must end with .tar, .tar.gz, .tgz or .zip."));
        };
        let archive = path::join(self.path, name);
        let temporary = fs::temporary_path(&archive)?;
        let mut words = vec!["archive", "--format", format, "--output", &temporary];
        words.extend(self.task.archive_prefix.iter().flat_map(|prefix| ["--prefix", prefix]));
        words.push(&self.task.version);
        let ran = self.run(&words)?;
        if !ran.succeeded() {
            return Err(failure(&ran, "Failed to perform archive operation"));
        }
        if exists(&archive) && checksum::of_path::<Sha1>(&archive)? == checksum::of_path::<Sha1>(&temporary)?
        {
            return Ok(false);
        }
        fs::rename(&temporary, &archive)?;
        Ok(true)
    }
}
