//! The states `file` and `touch`.

use drover_files::State;
use drover_sdk::fs::{self, File, Links, OpenFlags};
use drover_sdk::{ModuleResult, Result, error};

use crate::Task;

impl Task<'_> {
    pub fn ensure_file(mut self) -> Result<ModuleResult> {
        let (path, state) = self.followed()?;
        if !matches!(state, State::File | State::Hard) {
            return Err(
                error!("file ({path}) is {}, cannot continue", state.name()).with("state", state.name())
            );
        }
        self.settle(&path)?;
        Ok(self.report("path", &path))
    }

    pub fn touch(mut self) -> Result<ModuleResult> {
        let path = &self.arguments.path;
        let state = State::at(path)?;
        self.differences.record("state", state.name(), "touch");
        if state == State::Absent {
            if self.call.check_mode {
                return Ok(ModuleResult::new().changed(true).with("dest", path));
            }
            self.arguments.attributes.check()?;
            File::open_with(path, OpenFlags::WRITE | OpenFlags::CREATE, 0o666)
                .map_err(|cause| error!("Error, could not touch target.").hint(cause.to_string()))?;
            self.changed = true;
        }
        let follows =
            state == State::Link && self.arguments.follow && fs::find(path, Links::Follow)?.is_some();
        let settled = self.settle(&if follows { fs::real_path(path)? } else { path.clone() });
        if settled.is_err() && state == State::Absent {
            fs::remove_file(path).ok();
        }
        settled?;
        Ok(self.report("dest", path))
    }
}
