//! From a task's names to the commands that dnf gets.

use drover_files::path;
use drover_sdk::{Result, error, fs};
use drover_web::Client;

use super::arguments::{State, is_file};
use super::database::{Database, package_in_file};
use super::manager::{Action, Manager};
use super::selection::Standing;
use super::{groups, refusal};

pub struct Step {
    pub action: Action,
    pub subjects: Vec<String>,
}

#[derive(Default)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// The first lines of `results`.
    pub notes: Vec<String>,
}

impl Plan {
    pub fn make(manager: &Manager, installed: &Database, names: &[&str]) -> Result<Self> {
        let mut plan = Self::default();
        let state = manager.wanted.state();
        if names == ["*"] && state == State::Latest {
            plan.steps.push(Step { action: Action::Upgrade, subjects: Vec::new() });
            return Ok(plan);
        }
        let groups = Vec::from_iter(names.iter().filter_map(|name| name.strip_prefix('@')).map(str::trim));
        groups::plan(&mut plan, manager, &groups)?;
        for (position, name) in names.iter().enumerate().filter(|(_, name)| !name.starts_with('@')) {
            match (state, is_file(name)) {
                (State::Absent, true) => {
                    return Err(refusal("Cannot remove paths -- please specify package name."));
                }
                (State::Absent, false) => plan.add(Action::Remove, name),
                (_, true) => plan.add_file(manager, installed, &fetch(manager, name, position)?)?,
                (_, false) => plan.add_package(manager, installed, name)?,
            }
        }
        if manager.wanted.autoremove {
            plan.steps.push(Step { action: Action::Autoremove, subjects: Vec::new() });
        }
        plan.steps.sort_by_key(|step| step.action);
        Ok(plan)
    }

    pub fn add(&mut self, action: Action, subject: &str) {
        match self.steps.iter_mut().find(|step| step.action == action) {
            Some(step) => step.subjects.push(subject.to_owned()),
            None => self.steps.push(Step { action, subjects: vec![subject.to_owned()] }),
        }
    }

    fn add_package(&mut self, manager: &Manager, installed: &Database, name: &str) -> Result<()> {
        let wanted = manager.wanted;
        let standing = Standing::of(name, manager, installed)?;
        let (installs, upgrades) = match standing {
            Standing::Missing if wanted.update_only => {
                self.notes
                    .push(format!("Packages providing {name} not installed due to update_only specified"));
                (false, false)
            }
            Standing::Missing => (true, false),
            Standing::Surpassed => (wanted.allow_downgrade, false),
            Standing::Outdated => (!wanted.update_only, wanted.update_only),
            Standing::Partial | Standing::Installed => (
                standing == Standing::Partial && !wanted.update_only,
                wanted.state() == State::Latest || wanted.update_only,
            ),
        };
        if installs {
            self.add(Action::Install, name);
        }
        if upgrades {
            self.add(Action::Upgrade, name);
        }
        Ok(())
    }

    fn add_file(&mut self, manager: &Manager, installed: &Database, file: &str) -> Result<()> {
        let package = package_in_file(file)?;
        let is_unwanted = installed.packages.contains(&package)
            || (installed.has_newer_than(&package) && !manager.wanted.allow_downgrade)
            || (installed.versions_of(&package).next().is_none() && manager.wanted.update_only);
        if !is_unwanted {
            self.add(Action::Install, file);
        }
        // Ansible says so whether or not it does anything.
        self.notes.push(format!("Installed {file}"));
        Ok(())
    }
}

/// The path of a package's file, which is downloaded if `source` is a URL.
fn fetch(manager: &Manager, source: &str, position: usize) -> Result<String> {
    if !source.contains("://") {
        return Ok(source.to_owned());
    }
    let file = path::join(&fs::scratch_directory()?, &format!("download-{position}.rpm"));
    let client = Client { validate_certs: manager.wanted.validate_certs, ..Client::default() };
    client.download(source, &file).map_err(|cause| error!("Failure downloading {source}, {cause}"))?;
    Ok(file)
}
