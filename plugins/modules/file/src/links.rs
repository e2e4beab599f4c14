//! The states `link` and `hard`.

use drover_files::{State, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Context, ModuleResult, OsError, Result, bail, error};

use crate::Task;

const DANGLING_WARNING: &str =
    "The link leads nowhere, so no attributes were set. With `follow: false` they go on the link itself.";

impl Task<'_> {
    pub fn ensure_symlink(mut self) -> Result<ModuleResult> {
        let path = &self.arguments.path;
        let state = State::at(path)?;
        let old_text = (state == State::Link).then(|| fs::read_link(path)).transpose()?;
        let src = self.arguments.src.clone().or_else(|| old_text.clone().filter(|_| self.arguments.follow));
        match &src {
            None if state != State::Link => bail!("src is required for creating new symlinks"),
            None => {}
            Some(text) => {
                self.check_symlink(text, state)?;
                if old_text.as_ref() != Some(text) {
                    self.record_state(state, "link");
                    old_text.inspect(|old_text| self.differences.record("src", old_text, text));
                    self.place(state, |path| fs::create_symlink(text, path))?;
                }
            }
        }
        let is_there = state != State::Absent || !self.call.check_mode;
        let is_dangling = is_there && self.arguments.follow && fs::stat(path, Links::Follow).is_err();
        if is_there && !is_dangling {
            self.settle(&if self.arguments.follow { fs::real_path(path)? } else { path.clone() })?;
        }
        let result = self.report("dest", path).with("src", src);
        Ok(if is_dangling { result.warning(DANGLING_WARNING) } else { result })
    }

    fn check_symlink(&self, text: &str, state: State) -> Result<()> {
        let (path, force) = (&self.arguments.path, self.arguments.force);
        let source = path::join(if state == State::Directory { path } else { path::parent(path) }, text);
        if !force && fs::stat(&source, Links::Follow).is_err() {
            let advice = "use 'force=yes' if you really want to create the link";
            return Err(error!("src file does not exist, {advice}: {source}").with("src", text));
        }
        match state {
            State::Absent | State::Link => Ok(()),
            _ if !force => bail!("refusing to convert from {} to symlink for {path}", state.name()),
            State::Directory if !fs::list_directory(path)?.is_empty() => {
                bail!("the directory {path} is not empty, refusing to convert it")
            }
            _ => Ok(()),
        }
    }

    pub fn ensure_hard_link(mut self) -> Result<ModuleResult> {
        let (path, src) = (&self.arguments.path, &self.arguments.src);
        let state = State::at(path)?;
        match src {
            None if state != State::Hard => bail!("src is required for creating new hardlinks"),
            None => {}
            Some(src) => {
                self.link_hard(src, state).map_err(|error| error.with("dest", path).with("src", src))?
            }
        }
        if state != State::Absent || !self.call.check_mode {
            self.settle(path)?;
        }
        Ok(self.report("dest", path).with("src", src.clone()))
    }

    fn link_hard(&mut self, src: &str, state: State) -> Result<()> {
        let src = if self.arguments.follow { fs::real_path(src)? } else { src.to_owned() };
        if self.needs_hard_link(&src, state)? {
            self.record_state(state, "hard");
            self.place(state, |path| fs::create_hard_link(&src, path))?;
        }
        Ok(())
    }

    fn needs_hard_link(&self, src: &str, state: State) -> Result<bool> {
        fs::find(src, Links::Follow)?.context("src does not exist")?;
        let identity =
            |path| fs::find(path, Links::NoFollow).map(|found| found.map(|file| (file.device, file.inode)));
        match state {
            _ if identity(src)? == identity(&self.arguments.path)? => Ok(false),
            State::Absent | State::Link => Ok(true),
            _ if self.arguments.force => Ok(true),
            State::Hard => bail!("Cannot link, different hard link exists at destination"),
            _ => bail!("Cannot link, {} exists at destination", state.name()),
        }
    }

    /// Makes the link. It replaces what is there in one step, so the path is never missing.
    fn place(&self, state: State, create: impl Fn(&str) -> Result<(), OsError>) -> Result<()> {
        if self.call.check_mode {
            return Ok(());
        }
        let path = &self.arguments.path;
        self.arguments.attributes.check()?;
        if state == State::Absent {
            return create(path).context("Error while linking");
        }
        let path = path.trim_end_matches('/');
        let temporary = fs::temporary_path(path)?;
        create(&temporary).context("Error while replacing")?;
        let cleared = if state == State::Directory { fs::remove_directory(path) } else { Ok(()) };
        let replaced = cleared.and_then(|()| fs::rename(&temporary, path));
        if replaced.is_err() {
            fs::remove_file(&temporary).ok();
        }
        replaced.context("Error while replacing")
    }
}
