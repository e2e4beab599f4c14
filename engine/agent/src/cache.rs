//! The cache is the agent's working directory, which the bootstrap found to be private. Paths into
//! it stay relative, so it doesn't matter who can rename its parents.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use drover_plugin::Artifact;

const PREFIX: &str = "package-";

/// One that has been changed since it was stored is left out, so it is sent again.
pub fn keys() -> Vec<String> {
    let is_sealed = |entry: &fs::DirEntry| {
        entry.metadata().and_then(|file| file.modified()).ok() == Some(Artifact::seal())
    };
    let names =
        fs::read_dir(".").into_iter().flatten().flatten().filter(is_sealed).map(|entry| entry.file_name());
    names.filter_map(|name| Some(name.to_str()?.strip_prefix(PREFIX)?.to_owned())).collect()
}

pub fn path(key: &str) -> PathBuf {
    format!("./{PREFIX}{key}").into()
}

/// The file gets its name only once it is whole and on the disk, since it will run as machine code.
pub fn store(key: &str, bytes: &[u8]) -> io::Result<()> {
    let moment = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
    let draft = format!("./part-{}-{moment}", std::process::id());
    let mut file = File::options().write(true).create_new(true).mode(0o600).open(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.set_modified(Artifact::seal()));
    let stored = written.and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, path(key)));
    if stored.is_err() {
        let _ = fs::remove_file(&draft);
    }
    stored
}

/// A file with no name, so that nothing is left of it whatever happens.
pub fn spool() -> io::Result<File> {
    // A task may have removed the cache, as the last steps of building an image often do.
    tempfile::tempfile_in(".").or_else(|_| tempfile::tempfile())
}

/// Where modules get their scratch folders. They use whole paths, so the cache serves only if no
/// other user can change what its path leads to.
pub fn scratch_root() -> PathBuf {
    let cache = std::env::current_dir().ok().filter(|cache| cache.ancestors().all(is_safe_parent));
    cache.unwrap_or_else(std::env::temp_dir)
}

fn is_safe_parent(folder: &Path) -> bool {
    const WRITABLE_BY_OTHERS: u32 = 0o022;
    const STICKY: u32 = 0o1000;
    folder.symlink_metadata().is_ok_and(|found| {
        [0, rustix::process::geteuid().as_raw()].contains(&found.uid())
            && (found.mode() & WRITABLE_BY_OTHERS == 0 || found.mode() & STICKY != 0)
    })
}
