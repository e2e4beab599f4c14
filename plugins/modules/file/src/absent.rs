use drover_files::{State, directory};
use drover_sdk::fs::{self, FileKind};
use drover_sdk::{Context, Map, ModuleResult, Result, bail, map};

use crate::Task;

impl Task<'_> {
    pub fn ensure_absent(mut self) -> Result<ModuleResult> {
        let path = &self.arguments.path;
        let state = crate::state_in_sight(path)?;
        // `link/` names the directory behind the link, which would be emptied and then not removed.
        if state == State::Directory
            && path.ends_with('/')
            && State::at(path.trim_end_matches('/'))? == State::Link
        {
            bail!("rmtree failed: {path} is a symbolic link. Without the last slash, the link is removed.");
        }
        if state == State::Absent {
            return Ok(ModuleResult::new().with("path", path).with("state", "absent"));
        }
        self.record_state(state, "absent");
        if state == State::Directory && self.call.diff_mode {
            self.differences.before.insert("path_content", contents(path)?);
        }
        if !self.call.check_mode {
            remove(path, state)?;
        }
        Ok(self.report("path", path).with("state", "absent"))
    }
}

fn remove(path: &str, state: State) -> Result<()> {
    if state == State::Directory {
        return directory::remove_all(path).context("rmtree failed");
    }
    match fs::remove_file(path) {
        Err(error) if error.is_not_found() => Ok(()),
        other => other.context("unlinking failed"),
    }
}

fn contents(path: &str) -> Result<Map> {
    let (mut directories, mut files) = (Vec::new(), Vec::new());
    directory::walk(path, &mut |path, kind| {
        if kind == FileKind::Directory { &mut directories } else { &mut files }.push(path.to_owned());
        Ok(())
    })?;
    Ok(map! { "directories" => directories, "files" => files })
}
