//! Asks the remote about its branches and tags, and keeps its URL.

use drover_files::path;
use drover_sdk::{Context, Result, fs};

use super::repository::Repository;
use crate::client::{failure, succeeded, without_password};

/// The remote, by URL before there is a clone and by name after.
pub struct Remote<'a> {
    repository: &'a Repository<'a>,
    directory: &'a str,
    name: &'a str,
}

impl Remote<'_> {
    pub fn branch_tip(&self, branch: &str) -> Result<Option<String>> {
        let name = format!("refs/heads/{branch}");
        Ok(commit_of(&name, &self.list(&["-h", &name])?))
    }

    /// The commit, even for an annotated tag.
    pub fn tag_tip(&self, tag: &str) -> Result<Option<String>> {
        let name = format!("refs/tags/{tag}");
        let peeled = format!("{name}^{{}}");
        let listing = self.list(&["-t", &name, &peeled])?;
        Ok(commit_of(&peeled, &listing).or_else(|| commit_of(&name, &listing)))
    }

    pub fn tip(&self, branch_or_tag: &str) -> Result<Option<String>> {
        match self.branch_tip(branch_or_tag)? {
            None => self.tag_tip(branch_or_tag),
            found => Ok(found),
        }
    }

    fn list(&self, arguments: &[&str]) -> Result<String> {
        let ran = self.repository.run_in(self.directory, &[&["ls-remote", self.name], arguments].concat())?;
        Ok(succeeded(ran)?.stdout)
    }
}

fn commit_of(name: &str, listing: &str) -> Option<String> {
    let mut references = listing.lines().filter_map(|line| line.split_once('\t'));
    references.find(|(_, listed)| *listed == name).map(|(commit, _)| commit.to_owned())
}

impl Repository<'_> {
    pub fn remote(&self) -> Remote<'_> {
        Remote { repository: self, directory: self.path, name: &self.task.remote }
    }

    pub fn remote_by_url(&self) -> Remote<'_> {
        Remote { repository: self, directory: "/", name: &self.task.repo }
    }

    /// The branch that `version: HEAD` stands for: the one checked out, or else the remote's default.
    pub fn head_branch(&self) -> Result<String> {
        let prefix = format!("refs/remotes/{}/", self.task.remote);
        if let Some(branch) =
            self.current_branch()?.or(self.branch_named_by(&format!("{prefix}HEAD"), &prefix)?)
        {
            return Ok(branch);
        }
        let listing = self.read(&["ls-remote", "--symref", &self.task.remote, "HEAD"])?;
        let branch = listing.strip_prefix("ref: refs/heads/").and_then(|rest| rest.split_once('\t'));
        branch.map(|(branch, _)| branch.to_owned()).context("Could not determine the remote's default branch")
    }

    /// What a new clone would be at.
    pub fn commit_to_clone(&self) -> Result<String> {
        let (remote, version) = (self.remote_by_url(), &self.task.version);
        if self.task.follows_head() {
            return commit_of("HEAD", &remote.list(&["HEAD"])?).context(unknown_revision(version));
        }
        if let Some(commit) = remote.tip(version)? {
            return Ok(commit);
        }
        let scratch = fs::scratch_directory()?;
        succeeded(self.run_in(&scratch, &["init"])?)?;
        succeeded(self.run_in(&scratch, &["fetch", "--dry-run", &self.task.repo, version])?)?;
        Ok(version.clone())
    }

    /// What an update would move to.
    pub fn commit_to_fetch(&self) -> Result<String> {
        let version = &self.task.version;
        if self.task.follows_head() {
            return self.remote().branch_tip(&self.head_branch()?)?.context(unknown_revision(version));
        }
        if let Some(commit) = self.remote().tip(version)? {
            return Ok(commit);
        }
        self.read(&["fetch", "--dry-run", &self.task.remote, version])?;
        Ok(version.clone())
    }

    pub fn has_other_url(&self) -> Result<bool> {
        let is_wanted = |url: Option<String>| {
            url.is_some_and(|url| path::normalise(&url) == path::normalise(&self.task.repo))
        };
        // The two differ where git is set to rewrite URLs.
        let configured = self.ask(&["config", "--get", &format!("remote.{}.url", self.task.remote)])?;
        Ok(!is_wanted(configured) && !is_wanted(self.ask(&["ls-remote", "--get-url", &self.task.remote])?))
    }

    pub fn set_url(&self) -> Result<()> {
        let (remote, url) = (&self.task.remote, &self.task.repo);
        let ran = self.run(&["remote", "set-url", remote, url])?;
        if ran.succeeded() {
            return Ok(());
        }
        let url = without_password(url);
        Err(failure(
            &ran,
            &format!("Failed to set a new url {url} for {remote}: {} {}", ran.stdout, ran.stderr),
        ))
    }
}

fn unknown_revision(version: &str) -> String {
    format!("Could not determine remote revision for {version}")
}
