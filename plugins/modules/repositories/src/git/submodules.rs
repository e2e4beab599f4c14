use drover_files::path;
use drover_sdk::Result;

use super::repository::Repository;
use crate::client::{exists, failure, succeeded};

struct Submodule {
    /// Its section of `.gitmodules`, as in `submodule.NAME`.
    section: String,
    directory: String,
}

impl Repository<'_> {
    /// Says whether any was missing or at another commit.
    pub fn update_submodules(&self) -> Result<bool> {
        if self.are_submodules_current()? {
            return Ok(false);
        }
        self.read(&["submodule", "sync"])?;
        let mut words = vec!["submodule", "update", "--init", "--recursive"];
        words.extend(self.task.track_submodules.then_some("--remote"));
        words.extend(self.task.force.then_some("--force"));
        let ran = self.run(&words)?;
        if !ran.succeeded() {
            return Err(failure(
                &ran,
                &format!("Failed to init/update submodules: {}{}", ran.stdout, ran.stderr),
            ));
        }
        Ok(true)
    }

    fn are_submodules_current(&self) -> Result<bool> {
        let submodules = self.submodules()?;
        if submodules.iter().any(|submodule| !exists(&path::join(&submodule.directory, ".git"))) {
            return Ok(false);
        }
        if !self.task.track_submodules {
            let is_current = |line: &str| line.starts_with(' ');
            return Ok(submodules.is_empty() || self.read(&["submodule", "status"])?.lines().all(is_current));
        }
        for submodule in &submodules {
            if !self.is_at_branch_tip(submodule)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_at_branch_tip(&self, Submodule { section, directory }: &Submodule) -> Result<bool> {
        succeeded(self.run_in(directory, &["fetch"])?)
            .map_err(|error| error.context("Failed to fetch submodules"))?;
        let branch = match self.ask(&["config", "-f", ".gitmodules", &format!("{section}.branch")])? {
            Some(branch) if branch == "." => self.head_branch()?,
            Some(branch) => branch,
            None => "HEAD".to_owned(),
        };
        let tip = self.ask_in(directory, &["rev-parse", &format!("refs/remotes/origin/{branch}")])?;
        Ok(tip == self.ask_in(directory, &["rev-parse", "HEAD"])?)
    }

    fn submodules(&self) -> Result<Vec<Submodule>> {
        if !exists(&path::join(self.path, ".gitmodules")) {
            return Ok(Vec::new());
        }
        let listing =
            self.ask(&["config", "-f", ".gitmodules", "-z", "--get-regexp", r"^submodule\..*\.path$"])?;
        let parse = |entry: &str| {
            let (section, directory) = entry.split_once(".path\n")?;
            Some(Submodule { section: section.to_owned(), directory: path::join(self.path, directory) })
        };
        Ok(listing.unwrap_or_default().split('\0').filter_map(parse).collect())
    }
}
