//! The `file` module.

mod absent;
mod directory;
mod links;
mod owners;
mod peek;
mod regular;
mod tempfile;
mod times;

use drover_files::diff::Differences;
use drover_files::{Attributes, State, describe_outcome, path};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Call, ErrorKind, ModuleResult, Result, bail, warn};
use serde::Deserialize;

use crate::times::{TimeArguments, Times};

#[derive(Deserialize)]
struct Arguments {
    path: String,
    state: Option<Wanted>,
    src: Option<String>,
    recurse: bool,
    force: bool,
    follow: bool,
    _diff_peek: Option<bool>,
    #[serde(flatten)]
    times: TimeArguments,
    #[serde(flatten)]
    attributes: Attributes,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Absent,
    Directory,
    File,
    Hard,
    Link,
    Touch,
}

/// One call: what it asks for, and what has been found to differ so far.
struct Task<'a> {
    arguments: &'a Arguments,
    call: &'a Call,
    times: Times,
    changed: bool,
    differences: Differences,
}

fn file(mut arguments: Arguments, call: &Call) -> Result<ModuleResult> {
    if arguments._diff_peek.is_some() {
        return describe_outcome(&arguments.path, Ok(peek::peek(&arguments.path)));
    }
    if call.check_mode && arguments.state != Some(Wanted::Absent) {
        owners::warn_of_unknown(&arguments.attributes)?;
    }
    // Roles pass an empty string to mean that there is no source.
    arguments.src.take_if(|src| src.is_empty());
    let wanted = arguments.wanted()?;
    // As with `ln`, a link "at" a directory goes into it.
    if wanted == Wanted::Hard
        && let Some(src) = &arguments.src
        && drover_files::directory::is_directory(&arguments.path)
    {
        arguments.path = path::join(&arguments.path, path::file_name(src));
    }
    describe_outcome(&arguments.path, ensure(&arguments, wanted, call))
}

fn ensure(arguments: &Arguments, wanted: Wanted, call: &Call) -> Result<ModuleResult> {
    if arguments.recurse && wanted != Wanted::Directory {
        bail!("recurse option requires state to be 'directory'");
    }
    if arguments.src.is_some() && !matches!(wanted, Wanted::Link | Wanted::Hard) {
        bail!("src option requires state to be 'link' or 'hard'");
    }
    let times = arguments.times.resolve(wanted == Wanted::Touch)?;
    let task = Task { arguments, call, times, changed: false, differences: Differences::at(&arguments.path) };
    match wanted {
        Wanted::Absent => task.ensure_absent(),
        Wanted::Directory => task.ensure_directory(),
        Wanted::File => task.ensure_file(),
        Wanted::Hard => task.ensure_hard_link(),
        Wanted::Link => task.ensure_symlink(),
        Wanted::Touch => task.touch(),
    }
}

/// As in Ansible, a path that this user may not look at counts as absent.
fn state_in_sight(path: &str) -> Result<State> {
    match fs::stat(path, Links::NoFollow) {
        Err(error) if error.kind == ErrorKind::PermissionDenied && !error.is_refused_look() => {
            warn(format!("Insufficient permissions to access {path}. Treating as absent"));
            Ok(State::Absent)
        }
        _ => State::at(path),
    }
}

impl Arguments {
    fn wanted(&self) -> Result<Wanted> {
        if let Some(wanted) = self.state {
            return Ok(wanted);
        }
        Ok(match State::at(&self.path)? {
            State::Absent if self.recurse => Wanted::Directory,
            State::Absent | State::File => Wanted::File,
            State::Directory => Wanted::Directory,
            State::Hard => Wanted::Hard,
            State::Link => Wanted::Link,
        })
    }
}

impl Task<'_> {
    /// The path, or what a link there leads to if links are followed, and what is there.
    fn followed(&mut self) -> Result<(String, State)> {
        let path = &self.arguments.path;
        let state = State::at(path)?;
        if state != State::Link || !self.arguments.follow {
            return Ok((path.clone(), state));
        }
        let real_path = fs::real_path(path)?;
        self.differences.record("path", &real_path, &real_path);
        State::at(&real_path).map(|state| (real_path, state))
    }

    fn record_state(&mut self, before: State, after: &str) {
        self.changed = true;
        if before.name() != after {
            self.differences.record("state", before.name(), after);
        }
    }

    /// Sets the attributes and times of what is at `path`.
    fn settle(&mut self, path: &str) -> Result<()> {
        self.changed |=
            self.arguments.attributes.ensure(path, self.call.check_mode, &mut self.differences)?;
        self.changed |= self.times.ensure(path, self.call.check_mode, &mut self.differences)?;
        Ok(())
    }

    /// The result, with the path under `key`: Ansible has `path` for some states and `dest` for others.
    fn report(self, key: &str, path: &str) -> ModuleResult {
        let result = ModuleResult::new().changed(self.changed).with(key, path);
        if self.call.diff_mode { result.with("diff", self.differences.into_map()) } else { result }
    }
}

drover_sdk::export! {
    manifest: "plugin.toml",
    modules: { "file" => file, "tempfile" => tempfile::tempfile },
}
