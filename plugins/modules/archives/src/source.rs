//! Gets the archive into a file on the target.

use drover_files::path;
use drover_sdk::fs::{self, Access, File, Links};
use drover_sdk::{Context, Result, attachments, bail, error};
use drover_web::Client;

use crate::arguments::{ATTACHMENT, Unarchive};

/// The file's absolute path.
pub fn obtain(task: &Unarchive) -> Result<String> {
    let source = match &task.src {
        _ if task.delivery.is_some() => receive().context("Could not store the archive on the target")?,
        url if url.contains("://") => download(url, task.validate_certs)?,
        file => absolute(file)?,
    };
    let Some(metadata) = fs::find(&source, Links::Follow)? else { bail!("Source '{source}' does not exist") };
    if !fs::can_access(&source, Access::READ) {
        bail!("Source '{source}' not readable");
    }
    if metadata.is_file() && metadata.size == 0 {
        bail!("Invalid archive '{source}', the file is 0 bytes");
    }
    Ok(source)
}

pub fn absolute(name: &str) -> Result<String> {
    let start = if name.starts_with('/') { String::new() } else { fs::real_path(".")? };
    Ok(path::normalise(&path::join(&start, name)))
}

fn receive() -> Result<String> {
    let stored = path::join(&fs::scratch_directory()?, "source");
    let (attachment, file) = (attachments::open(ATTACHMENT)?, File::create_new(&stored, 0o600)?);
    while let Some(chunk) = attachment.read_chunk()? {
        file.write_bytes(&chunk)?;
    }
    Ok(stored)
}

fn download(url: &str, validate_certs: bool) -> Result<String> {
    let stored = path::join(&fs::scratch_directory()?, "source");
    let client = Client { validate_certs, ..Client::default() };
    client.download(url, &stored).map_err(|cause| error!("Failure downloading {url}, {cause}"))?;
    Ok(stored)
}
