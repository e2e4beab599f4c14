//! Cloning and fetching.

use drover_files::path;
use drover_sdk::{Result, error, log};

use super::repository::Repository;
use crate::client::{command_line, exists, succeeded};

const BARE_REFSPECS: [&str; 2] = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];

impl Repository<'_> {
    pub fn create(&self) -> Result<()> {
        let task = self.task;
        let is_named = self.remote_by_url().tip(&task.version)?.is_some();
        let depth = task.depth_options();
        let mut words = vec!["clone"];
        words.extend(if task.bare { vec!["--bare"] } else { vec!["--origin", &task.remote] });
        if is_named || task.follows_head() || task.refspec.is_some() {
            words.extend(depth.iter().map(String::as_str));
        } else if task.is_shallow() {
            log::warning("depth is ignored: it needs HEAD, a branch or a tag as the version, or a refspec.");
        }
        words.extend(task.single_branch.then_some("--single-branch"));
        if is_named && (task.is_shallow() || task.single_branch) {
            words.extend(["--branch", &task.version]);
        }
        words.extend(task.reference.iter().flat_map(|reference| ["--reference", reference]));
        words.extend(task.separate_git_dir.iter().flat_map(|directory| ["--separate-git-dir", directory]));
        words.extend([&task.repo, self.path]);
        let parent = Some(path::parent(self.path)).filter(|parent| exists(parent));
        succeeded(self.run_in(parent.unwrap_or("/"), &words)?)?;
        if task.bare && task.remote != "origin" {
            self.read(&["remote", "add", &task.remote, &task.repo])?;
        }
        if let Some(refspec) = &task.refspec {
            self.read(
                &[vec!["fetch".to_owned()], depth, vec![task.remote.clone(), refspec.clone()]].concat(),
            )?;
        }
        Ok(())
    }

    pub fn fetch(&self, version: &str) -> Result<()> {
        let task = self.task;
        let mut refspecs = if task.is_shallow() { self.shallow_refspecs(version)? } else { Vec::new() };
        let mut options = task.depth_options();
        if refspecs.is_empty() {
            options = Vec::from_iter((!task.bare).then(|| "--tags".to_owned()));
            refspecs.extend(BARE_REFSPECS.map(String::from).into_iter().filter(|_| task.bare));
            refspecs.extend(task.refspec.clone());
        } else if version == "HEAD" {
            options.push("--no-tags".to_owned());
        }
        self.fetch_refspecs(options, refspecs)
    }

    pub fn fetch_refspecs(&self, options: Vec<String>, refspecs: Vec<String>) -> Result<()> {
        let mut words = vec!["fetch".to_owned()];
        words.extend(options);
        words.extend(self.task.force.then(|| "--force".to_owned()));
        words.push(self.task.remote.clone());
        words.extend(refspecs);
        let ran = self.run(&words)?;
        if ran.succeeded() {
            return Ok(());
        }
        let error = error!("Failed to download remote objects and refs: {} {}", ran.stdout, ran.stderr);
        Err(error.with("cmd", command_line(&ran)))
    }

    /// There are none for a hash, which may be anywhere in the history.
    fn shallow_refspecs(&self, version: &str) -> Result<Vec<String>> {
        if let Some(refspec) = &self.task.refspec {
            return Ok(vec![refspec.clone()]);
        }
        if version == "HEAD" {
            return self.branch_refspecs(&self.head_branch()?);
        }
        if self.remote().branch_tip(version)?.is_some() {
            return self.branch_refspecs(version);
        }
        let tag = self.remote().tag_tip(version)?;
        Ok(Vec::from_iter(tag.map(|_| format!("+refs/tags/{version}:refs/tags/{version}"))))
    }

    /// A shallow clone tracks only its first branch, so git can't make another from the remote's.
    pub fn branch_refspecs(&self, branch: &str) -> Result<Vec<String>> {
        let local = format!("+refs/heads/{branch}:refs/heads/{branch}");
        let tracking = format!("+refs/heads/{branch}:refs/remotes/{}/{branch}", self.task.remote);
        Ok(match self.task.bare {
            true => vec![local],
            false if self.has_branch(branch)? => vec![tracking],
            false => vec![local, tracking],
        })
    }
}
