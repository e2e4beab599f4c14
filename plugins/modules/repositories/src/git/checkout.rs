//! Moves the work tree to the task's version.

use drover_files::path;
use drover_sdk::{Result, bail};

use super::repository::Repository;
use crate::client::{exists, failure};

impl Repository<'_> {
    pub fn check_out(&self) -> Result<()> {
        let version = &self.task.version;
        if self.task.follows_head() {
            let branch = self.head_branch()?;
            self.verify(&self.tracking(&branch))?;
            self.switch_to(&branch)?;
            return self.step(&["reset", "--hard", &self.tracking(&branch)]);
        }
        if self.remote().branch_tip(version)?.is_some() {
            return self.check_out_branch(version);
        }
        self.verify(version)?;
        self.switch_to(version)
    }

    fn check_out_branch(&self, branch: &str) -> Result<()> {
        let task = self.task;
        if task.is_shallow() && !self.has_branch(branch)? {
            self.fetch_refspecs(task.depth_options(), self.branch_refspecs(branch)?)?;
        }
        let (tracking, short_name) = (self.tracking(branch), format!("{}/{branch}", task.remote));
        self.verify(&tracking)?;
        if !self.has_branch(branch)? {
            return self.step(&["checkout", "--track", "-b", branch, &short_name]);
        }
        if !task.force && self.has_local_commits(branch)? {
            bail!(
                "Unable to advance to {short_name} because local commits will be lost. \
                 Use `force: yes` to overwrite local commits."
            );
        }
        self.switch_to(branch)?;
        self.step(&["reset", "--hard", &tracking])
    }

    fn has_local_commits(&self, branch: &str) -> Result<bool> {
        let (local, tracking) = (format!("refs/heads/{branch}"), self.tracking(branch));
        if self.read(&["rev-list", "-1", &local, "--not", &tracking, "--"])?.is_empty() {
            return Ok(false);
        }
        // A shallow fetch cuts the way back to the old tip, but the reflog knows that it was the remote's.
        let tip = self.ask(&["rev-parse", &local])?;
        Ok(!self.task.is_shallow() || self.ask(&["merge-base", "--fork-point", &tracking, &local])? != tip)
    }

    fn tracking(&self, branch: &str) -> String {
        format!("refs/remotes/{}/{branch}", self.task.remote)
    }

    fn switch_to(&self, revision: &str) -> Result<()> {
        let mut words = vec!["checkout", "--force", revision];
        // For an unknown revision, git would restore a file of that name and succeed.
        words.extend(exists(&path::join(self.path, revision)).then_some("--"));
        self.step(&words)
    }

    fn step(&self, arguments: &[&str]) -> Result<()> {
        let ran = self.run(arguments)?;
        match ran.succeeded() {
            true => Ok(()),
            false if self.task.follows_head() => {
                Err(failure(&ran, &format!("Failed to checkout branch {}", self.head_branch()?)))
            }
            false => Err(failure(&ran, &format!("Failed to checkout {}", self.task.version))),
        }
    }
}
