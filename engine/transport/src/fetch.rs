//! Streams a file from a target.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use drover_grants::Rights;
use drover_plugin::Log;
use drover_protocol::{Job, Reply};
use tempfile::{NamedTempFile, TempPath};
use tokio::fs::File;
use tokio::io::AsyncWriteExt;

use crate::error::{Result, failed};
use crate::session::{Session, unwanted};

/// How much longer than it said a file may be, as a growing log is, or one in `/proc`.
const MOST_GROWTH: u64 = 64 << 20;

pub struct FileRequest<'a> {
    pub source: &'a Path,
    /// On the controller. Its folder must exist.
    pub destination: &'a Path,
    /// What a relative source starts from, if not the login's directory.
    pub directory: Option<&'a Path>,
    /// The task's, which a path in its rights may use.
    pub environment: &'a [(String, String)],
    pub rights: &'a Arc<Rights>,
}

/// The destination is replaced once the whole file has come, or else left as it was.
pub async fn receive(session: &Session, request: FileRequest<'_>, log: &dyn Log) -> Result<()> {
    let FileRequest { source, destination, directory, environment, rights } = request;
    let unwritable = |error: io::Error| failed(format!("could not write {}: {error}", destination.display()));
    let job = Job::Fetch {
        path: source.into(),
        directory: directory.map(Into::into),
        environment: environment.to_vec(),
        rights: rights.clone(),
    };
    let mut exchange = session.start(job).await?;
    let ((mut file, draft), size) = match exchange
        .next_after_log(rights, false, &Default::default(), log)
        .await?
    {
        Reply::Opened { mode, size } => (create_draft(destination, mode, size).map_err(unwritable)?, size),
        reply => return Err(unwanted(reply)),
    };
    let mut left = size.saturating_add(MOST_GROWTH);
    loop {
        match exchange.next().await? {
            Reply::Data(chunk) if !chunk.is_empty() => {
                let endless = || failed(format!("{} keeps growing as it is sent", source.display()));
                left = left.checked_sub(chunk.len() as u64).ok_or_else(endless)?;
                file.write_all(&chunk).await.map_err(unwritable)?;
            }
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
fn create_draft(destination: &Path, source_mode: u32, size: u64) -> io::Result<(File, TempPath)> {
    let folder = destination.parent().unwrap_or(Path::new("."));
    let usage = rustix::fs::statvfs(folder)?;
    // Some file systems report no size at all.
    if usage.f_blocks > 0 && size > usage.f_bfree.saturating_mul(usage.f_frsize) {
        return Err(io::Error::other(format!("there is no room for its {size} bytes")));
    }
    let permissions = Permissions::from_mode(source_mode & 0o777 | 0o600);
    let draft: NamedTempFile =
        tempfile::Builder::new().prefix(".drover").permissions(permissions).tempfile_in(folder)?;
    if let Ok(existing) = destination.metadata() {
        draft.as_file().set_permissions(Permissions::from_mode(existing.permissions().mode() & 0o777))?;
    }
    let (file, path) = draft.into_parts();
    Ok((File::from_std(file), path))
}
