use std::collections::BTreeSet;

use drover_files::diff::Differences;
use drover_files::{State, directory};
use drover_sdk::fs::{self, FileKind, Links};
use drover_sdk::{ModuleResult, Result, bail};

use crate::Task;

impl Task<'_> {
    pub fn ensure_directory(mut self) -> Result<ModuleResult> {
        let (path, state) = self.followed()?;
        match state {
            State::Absent if path.is_empty() => {
                bail!("There was an issue creating  as requested: the path is empty")
            }
            State::Absent => self.create(&path)?,
            State::Directory => self.settle(&path)?,
            other => bail!("{path} already exists as a {}", other.name()),
        }
        if state == State::Directory && self.arguments.recurse {
            self.settle_below(&path, &mut BTreeSet::new())?;
        }
        Ok(self.report("path", &path))
    }

    fn create(&mut self, path: &str) -> Result<()> {
        self.record_state(State::Absent, "directory");
        if !self.call.check_mode {
            self.differences.extend(directory::create_all(path, &self.arguments.attributes)?);
            self.times.ensure(path, false, &mut self.differences)?;
        }
        Ok(())
    }

    /// `seen` holds the directories that links have led to, since links can form a loop.
    fn settle_below(&mut self, path: &str, seen: &mut BTreeSet<String>) -> Result<()> {
        directory::walk(path, &mut |path, kind| {
            self.settle_quietly(path, kind)?;
            if kind == FileKind::Symlink
                && self.arguments.follow
                && let Ok(target) = fs::stat(path, Links::Follow)
            {
                let real_path = fs::real_path(path)?;
                self.settle_quietly(&real_path, target.kind)?;
                if target.is_directory() && seen.insert(real_path.clone()) {
                    self.settle_below(&real_path, seen)?;
                }
            }
            Ok(())
        })
    }

    /// The diff is about the top directory alone.
    fn settle_quietly(&mut self, path: &str, kind: FileKind) -> Result<()> {
        let unshown = &mut Differences::default();
        self.changed |= self.arguments.attributes.ensure(path, self.call.check_mode, unshown)?;
        if kind != FileKind::Symlink {
            self.changed |= self.times.ensure(path, self.call.check_mode, unshown)?;
        }
        Ok(())
    }
}
