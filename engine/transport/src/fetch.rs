//! Streams a file from a target.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use drover_protocol::{Job, Reply};
use tempfile::{NamedTempFile, TempPath};
use tokio::fs::File;
use tokio::io::AsyncWriteExt;

use crate::error::{Result, failed};
use crate::session::{Session, unwanted};

/// The destination is replaced once the whole file has come, or else left as it was.
pub async fn receive(session: &Session, source: &Path, destination: &Path) -> Result<()> {
    let unwritable = |error: io::Error| failed(format!("could not write {}: {error}", destination.display()));
    let mut exchange = session.start(Job::Fetch { path: source.into() }).await?;
    let (mut file, draft) = match exchange.next().await? {
        Reply::Opened { mode } => create_draft(destination, mode).map_err(unwritable)?,
        reply => return Err(unwanted(reply)),
    };
    loop {
        match exchange.next().await? {
            Reply::Data(chunk) => file.write_all(&chunk).await.map_err(unwritable)?,
            Reply::Done => break,
            reply => return Err(unwanted(reply)),
        }
    }
    exchange.finish();
    file.flush().await.map_err(unwritable)?;
    draft.persist(destination).map_err(|error| unwritable(error.error))
}

/// A file that is replaced keeps its mode. A new one takes the source's, less the umask, so that a
/// private key stays private.
fn create_draft(destination: &Path, source_mode: u32) -> io::Result<(File, TempPath)> {
    let folder = destination.parent().unwrap_or(Path::new("."));
    let permissions = Permissions::from_mode(source_mode & 0o777 | 0o600);
    let draft: NamedTempFile =
        tempfile::Builder::new().prefix(".drover").permissions(permissions).tempfile_in(folder)?;
    if let Ok(existing) = destination.metadata() {
        draft.as_file().set_permissions(Permissions::from_mode(existing.permissions().mode() & 0o777))?;
    }
    let (file, path) = draft.into_parts();
    Ok((File::from_std(file), path))
}
