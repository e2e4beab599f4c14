//! The file that a response is saved in.

use drover_files::checksum::{self, Sha1};
use drover_files::{Replacement, Writing, directory, path};
use drover_sdk::fs::{self, File, Links};
use drover_sdk::{Result, bail};
use drover_web::{Client, Response};

/// Lets the server answer 304 if the file is as new as its own.
pub fn ask_if_newer(client: &mut Client, dest: &str) -> Result<()> {
    if let Some(old) = fs::find(dest, Links::Follow)?.filter(|old| old.is_file() && !client.force) {
        let time = jiff::Timestamp::from_second(old.modified.seconds)?;
        let date = jiff::fmt::rfc2822::DateTimePrinter::new().timestamp_to_rfc9110_string(&time)?;
        client.suggest_header("If-Modified-Since", date);
    }
    Ok(())
}

/// In a folder, the server chooses the name, and can't choose another folder.
pub fn choose(dest: &str, response: &Response) -> String {
    if !directory::is_directory(dest) {
        return dest.into();
    }
    let offered = offered_name(response.header("content-disposition").unwrap_or_default());
    let name = offered.map(path::file_name).filter(|name| !["", ".", ".."].contains(name));
    path::join(dest, name.unwrap_or_else(|| drover_web::file_name(&response.url)))
}

/// RFC 6266 prefers `filename*`, which Ansible can't read.
fn offered_name(disposition: &str) -> Option<&str> {
    let mut is_quoted = false;
    let fields = disposition.split(|next| {
        is_quoted ^= next == '"';
        next == ';' && !is_quoted
    });
    let mut pairs = fields.filter_map(|field| field.split_once('='));
    let (_, name) = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("filename"))?;
    Some(name.trim().trim_matches('"'))
}

/// A response on the disk, beside what it may replace. Both checksums are SHA-1.
pub struct Arrival {
    pub path: String,
    pub checksum: String,
    pub old_checksum: Option<String>,
}

impl Arrival {
    pub fn receive(response: &mut Response, folder: Option<&str>, dest: &str) -> Result<Self> {
        let path = match folder {
            Some(folder) if !directory::is_directory(folder) => bail!("{folder} directory does not exist."),
            Some(folder) => fs::temporary_path(&path::join(folder, "download"))?,
            None => path::join(&fs::scratch_directory()?, "download"),
        };
        response.save(File::create_new(&path, 0o600)?)?;
        let old_checksum =
            fs::find(dest, Links::Follow)?.map(|_| checksum::of_path::<Sha1>(dest)).transpose()?;
        let parent = path::parent(dest);
        if old_checksum.is_none() && !parent.is_empty() && !directory::is_directory(parent) {
            bail!("Destination {parent} does not exist");
        }
        Ok(Self { checksum: checksum::of_path::<Sha1>(&path)?, path, old_checksum })
    }

    pub fn differs(&self) -> bool {
        self.old_checksum.as_ref() != Some(&self.checksum)
    }

    /// Gives the backup's path.
    pub fn install(&self, dest: &str, writing: &Writing) -> Result<Option<String>> {
        let replacement = Replacement::begin(dest, writing)?;
        replacement.write_from(&File::open(&self.path)?)?;
        Ok(replacement.commit()?.backup)
    }
}
