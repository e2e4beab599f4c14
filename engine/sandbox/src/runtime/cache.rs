//! The folder of compiled packages. They are native code, so no other user may have a way to write there.

use std::fs::{self, DirBuilder, File, Metadata, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use drover_plugin::Artifact;
use rustix::process::geteuid;
use tempfile::NamedTempFile;

const OTHERS_WRITE: u32 = 0o022;
const OTHERS_ENTER: u32 = 0o011;
const STICKY: u32 = 0o1000;

/// How long to wait for another process's compilation, which may have been suspended.
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(20);

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// Makes the folder if it is missing.
    pub fn open(folder: &Path) -> io::Result<Self> {
        // Checked first too, or root under sudo would make a folder in the user's home that they can't use.
        if let Some(nearest) = folder.ancestors().find_map(|part| part.canonicalize().ok()) {
            check_way_to(&nearest)?;
        }
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let folder = folder.canonicalize()?;
        check_way_to(&folder)?;
        if is_ours_alone(&folder.metadata()?) { Ok(Self { folder }) } else { Err(exposed(&folder)) }
    }

    /// The entry, if it is there as it was written.
    pub fn find(&self, key: &str) -> Option<PathBuf> {
        let path = self.entry(key);
        let found = path.symlink_metadata().ok()?;
        (found.is_file() && is_ours_alone(&found) && found.modified().ok()? == Artifact::seal())
            .then_some(path)
    }

    pub fn store(&self, key: &str, code: &[u8]) -> io::Result<PathBuf> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(code)?;
        file.as_file().set_modified(Artifact::seal())?;
        // Or a power cut could leave a sealed entry whose contents never reached the disk.
        file.as_file().sync_all()?;
        let path = self.entry(key);
        file.persist(&path)?;
        Ok(path)
    }

    /// Waits while another process compiles the same package. It only saves work, so it may fail.
    pub fn take_turn(&self, key: &str) -> Option<Turn> {
        let path = self.entry(key).with_extension("lock");
        let lock = File::create(&path).ok()?;
        let mut waited = Duration::ZERO;
        while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && waited < PATIENCE {
            std::thread::sleep(PAUSE);
            waited += PAUSE;
        }
        Some(Turn { path, _lock: lock })
    }

    fn entry(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{key}.cwasm"))
    }
}

pub struct Turn {
    path: PathBuf,
    _lock: File,
}

impl Drop for Turn {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

fn is_ours_alone(found: &Metadata) -> bool {
    found.uid() == geteuid().as_raw() && found.mode() & OTHERS_WRITE == 0
}

/// Refuses a path on which another user could put something else in the place of a folder.
fn check_way_to(folder: &Path) -> io::Result<()> {
    let parts: Vec<_> = folder.ancestors().collect();
    for part in parts.into_iter().rev() {
        let found = part.metadata()?;
        let trusted_owner = found.uid() == 0 || found.uid() == geteuid().as_raw();
        if !trusted_owner || (found.mode() & OTHERS_WRITE != 0 && found.mode() & STICKY == 0) {
            return Err(exposed(part));
        }
        // Nobody else can reach what is below, whatever its modes are.
        if found.mode() & OTHERS_ENTER == 0 {
            break;
        }
    }
    Ok(())
}

fn exposed(folder: &Path) -> io::Error {
    io::Error::other(format!("other users can write to {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn chmod(path: &Path, mode: u32) {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn a_folder_is_refused_if_others_can_write_it_or_replace_it() {
        let top = tempfile::tempdir_in("/tmp").unwrap();
        let (parent, folder) = (top.path().join("parent"), top.path().join("parent/cache"));
        fs::create_dir_all(&folder).unwrap();
        let cases = [
            ([0o755, 0o755, 0o755], None),
            ([0o755, 0o1777, 0o700], None),
            ([0o700, 0o775, 0o700], None),
            ([0o755, 0o775, 0o700], Some(&parent)),
            ([0o700, 0o700, 0o770], Some(&folder)),
            ([0o755, 0o755, 0o1777], Some(&folder)),
        ];
        for (modes, expected) in cases {
            [top.path(), &parent, &folder].into_iter().zip(modes).for_each(|(path, mode)| chmod(path, mode));
            let refusal = Cache::open(&folder).err().map(|error| error.to_string());
            assert_eq!(refusal, expected.map(|part| exposed(part).to_string()), "{modes:?}");
        }
        chmod(&parent, 0o777);
        assert!(Cache::open(&parent.join("new")).is_err() && !parent.join("new").exists());
    }

    #[test]
    fn an_entry_is_found_only_as_it_was_written() {
        let top = tempfile::tempdir_in("/tmp").unwrap();
        let cache = Cache::open(&top.path().join("cache")).unwrap();
        let damages: [fn(&Path); 3] = [
            |path| fs::write(path, "edoc").unwrap(),
            |path| File::options().write(true).open(path).unwrap().set_len(2).unwrap(),
            |path| chmod(path, 0o666),
        ];
        for damage in damages {
            let path = cache.store("key", b"code").unwrap();
            assert_eq!(cache.find("key").as_ref(), Some(&path));
            damage(&path);
            assert_eq!(cache.find("key"), None);
        }
    }
}
