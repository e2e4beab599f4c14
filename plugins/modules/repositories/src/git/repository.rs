//! Runs git, and asks the clone about itself.

use drover_files::{Ran, Tool};
use drover_sdk::Result;

use super::arguments::Git;
use crate::client::succeeded;

/// The task's clone, which may not exist yet.
pub struct Repository<'a> {
    pub task: &'a Git,
    /// Empty if the task has no `dest`.
    pub path: &'a str,
    git: Tool,
}

impl<'a> Repository<'a> {
    pub fn new(task: &'a Git) -> Result<Self> {
        let git = Tool::require_with_umask(task.executable.as_deref().unwrap_or("git"), task.umask()?)?;
        let git = git.configure(|command| command.env("GIT_SSH_COMMAND", task.ssh_command()));
        Ok(Self { task, path: task.dest.as_deref().unwrap_or_default(), git })
    }

    pub fn run_in(&self, directory: &str, arguments: &[impl AsRef<str>]) -> Result<Ran> {
        self.git.with(arguments).configure(|command| command.directory(directory)).run()
    }

    pub fn run(&self, arguments: &[impl AsRef<str>]) -> Result<Ran> {
        self.run_in(self.path, arguments)
    }

    /// What git prints. It must succeed.
    pub fn read(&self, arguments: &[impl AsRef<str>]) -> Result<String> {
        Ok(succeeded(self.run(arguments)?)?.stdout)
    }

    /// The line that git prints, if it succeeds.
    pub fn ask_in(&self, directory: &str, arguments: &[&str]) -> Result<Option<String>> {
        let ran = self.run_in(directory, arguments)?;
        Ok(ran.succeeded().then(|| ran.stdout.trim_end().to_owned()))
    }

    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>> {
        self.ask_in(self.path, arguments)
    }

    /// A failure is no error: roles use `update: false` on clones that git distrusts for their owner.
    pub fn head(&self) -> Result<String> {
        Ok(self.run(&["rev-parse", "HEAD"])?.stdout.trim_end().to_owned())
    }

    pub fn is_modified(&self) -> Result<bool> {
        Ok(!self.task.bare
            && self.read(&["status", "--porcelain"])?.lines().any(|line| !line.starts_with("??")))
    }

    pub fn has_branch(&self, name: &str) -> Result<bool> {
        Ok(self.ask(&["show-ref", "--verify", &format!("refs/heads/{name}")])?.is_some())
    }

    pub fn current_branch(&self) -> Result<Option<String>> {
        self.branch_named_by("HEAD", "refs/heads/")
    }

    pub fn branch_named_by(&self, symbolic: &str, prefix: &str) -> Result<Option<String>> {
        let full_name = self.ask(&["symbolic-ref", symbolic])?;
        Ok(full_name.and_then(|name| name.strip_prefix(prefix).map(str::to_owned)))
    }
}
