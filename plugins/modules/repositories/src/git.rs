//! The `git` module: which steps a task takes, and what it reports.

mod archive;
mod arguments;
mod checkout;
mod layout;
mod remote;
mod repository;
mod signature;
mod submodules;
mod transfer;

use drover_files::path;
use drover_sdk::{Call, ModuleResult, Result, Value, bail, error, map};

use self::arguments::Git;
use self::repository::Repository;
use crate::client::exists;

pub fn git(task: Git, call: &Call) -> Result<ModuleResult> {
    let task = task.checked()?;
    if task.dest.is_none() && task.clone {
        bail!("the destination directory must be specified unless clone=no");
    }
    let repository = Repository::new(&task)?;
    let mut result = ModuleResult::new();
    let git_directory = task.dest.as_ref().map(|_| repository.git_directory()).transpose()?;
    let Some(git_directory) = git_directory.filter(|found| exists(&path::join(found, "config"))) else {
        return create(&repository, call);
    };
    if let Some(wanted) = task.separate_git_dir.as_ref().filter(|wanted| **wanted != git_directory) {
        repository.move_git_directory(&git_directory, wanted, call.check_mode)?;
        result = result.changed(true).with("git_dir_before", git_directory).with("git_dir_now", wanted);
    }
    if task.update {
        return update(&repository, result, call);
    }
    let head = repository.head()?;
    let is_archived = task.archive.is_some() && (call.check_mode || repository.write_archive()?);
    Ok(also_changed(result, is_archived).with("before", &head).with("after", &head))
}

fn create(repository: &Repository, call: &Call) -> Result<ModuleResult> {
    if call.check_mode || !repository.task.clone {
        return report(repository, ModuleResult::new(), None, &repository.commit_to_clone()?, call);
    }
    repository.create()?;
    let result = finish(repository, ModuleResult::new())?;
    report(repository, result, None, &repository.head()?, call)
}

fn update(repository: &Repository, mut result: ModuleResult, call: &Call) -> Result<ModuleResult> {
    let (task, dest) = (repository.task, repository.path);
    let before = repository.head()?;
    if repository.is_modified()? {
        let message = format!("Local modifications exist in the destination: {dest}");
        if !task.force {
            return Err(error!("{message} (force=no).").with("before", before));
        }
        if !call.check_mode {
            repository.read(&["reset", "--hard", "HEAD"])?;
            result = result.changed(true).message(message);
        }
    }
    let has_moved = repository.has_other_url()?;
    result = also_changed(result, has_moved).with("remote_url_changed", has_moved);
    if call.check_mode {
        return report(repository, result, Some(&before), &repository.commit_to_fetch()?, call);
    }
    if has_moved {
        repository.set_url()?;
    }
    repository.fetch(&task.version)?;
    let result = finish(repository, result)?;
    report(repository, result, Some(&before), &repository.head()?, call)
}

/// What follows both a clone and a fetch.
fn finish(repository: &Repository, mut result: ModuleResult) -> Result<ModuleResult> {
    let task = repository.task;
    if task.bare {
        repository.verify(&task.version)?;
    } else {
        repository.check_out()?;
        if task.recursive && repository.update_submodules()? {
            result = result.changed(true).with("submodules_changed", true);
        }
    }
    Ok(also_changed(result, repository.write_archive()?))
}

fn report(
    repository: &Repository,
    mut result: ModuleResult,
    before: Option<&str>,
    after: &str,
    call: &Call,
) -> Result<ModuleResult> {
    let has_moved = before != Some(after);
    if has_moved && call.diff_mode {
        let text = match before {
            Some(before) => diff(repository, before, after)?,
            None => format!(">> Newly checked out {after}"),
        };
        result.insert("diff", map! { "prepared" => text });
    }
    Ok(also_changed(result, has_moved)
        .with("before", before.map_or(Value::Null, Value::from))
        .with("after", after))
}

fn diff(repository: &Repository, before: &str, after: &str) -> Result<String> {
    if repository.task.bare {
        // Its usual fetch moves branches, which check mode must not. The diff will tell of a failure.
        repository.run(&["fetch", "--no-tags", &repository.task.remote, after])?;
    } else {
        repository.fetch(after)?;
    }
    let ran = repository.run(&["diff", before, after])?;
    Ok(match ran.succeeded() {
        true if ran.stdout.is_empty() => format!(">> No visual differences between {before} and {after}"),
        true => ran.stdout,
        false => format!(">> Failed to get proper diff between {before} and {after}:\n>> {}", ran.stderr),
    })
}

fn also_changed(result: ModuleResult, changed: bool) -> ModuleResult {
    if changed { result.changed(true) } else { result }
}
