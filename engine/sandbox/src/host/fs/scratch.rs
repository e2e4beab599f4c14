//! A call's private directory.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PRIVATE: u32 = 0o700;

#[derive(Default)]
pub struct Scratch {
    root: Option<PathBuf>,
    made: Option<TempDir>,
}

impl Scratch {
    pub fn under(root: PathBuf) -> Self {
        Self { root: Some(root), made: None }
    }

    fn root(&self) -> PathBuf {
        self.root.clone().unwrap_or_else(std::env::temp_dir)
    }

    pub fn path(&mut self) -> io::Result<&Path> {
        let made = match self.made.take() {
            Some(made) => made,
            None => {
                let private = Permissions::from_mode(PRIVATE);
                tempfile::Builder::new().prefix("drover-").permissions(private).tempdir_in(self.root())?
            }
        };
        Ok(self.made.insert(made).path())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let Some(made) = self.made.take() else { return };
        if fs::remove_dir_all(made.path()).is_err() {
            // An unpacked archive may hold read-only directories. Dropping `made` tries again.
            unlock(made.path());
        }
    }
}

fn unlock(top: &Path) {
    let mut pending = vec![top.to_owned()];
    while let Some(path) = pending.pop() {
        let is_directory = path.symlink_metadata().is_ok_and(|found| found.is_dir());
        if is_directory && fs::set_permissions(&path, Permissions::from_mode(PRIVATE)).is_ok() {
            pending.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
}
