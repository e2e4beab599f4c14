//! Finds and runs a language's programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use drover_value::{Diagnostic, Result};
use tempfile::TempDir;

use crate::{Language, Project};

pub struct Toolchain {
    pub language: Language,
    /// Where the programs are, below the toolchain's own folder.
    pub programs: &'static str,
    /// The shell command that installs it, with `{folder}` for that folder.
    pub install: &'static str,
}

impl Toolchain {
    /// Where `scripts/setup --all` puts it.
    fn folder(&self) -> PathBuf {
        drover_bundle::toolchains().join(self.language.to_string())
    }

    /// One of its programs, to run in a plugin's folder. Its own copy comes before any on `PATH`.
    pub fn command(&self, program: &str, project: &Project) -> Result<Command> {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [self.folder().join(self.programs)].into_iter().chain(env::split_paths(&path));
        let found = folders.map(|folder| folder.join(program)).find(|found| found.is_file());
        let found = found.ok_or_else(|| self.missing(program))?;
        let mut command = Command::new(std::path::absolute(found).map_err(Diagnostic::new)?);
        command.current_dir(&project.folder);
        Ok(command)
    }

    pub fn missing(&self, part: &str) -> Diagnostic {
        let folder = self.folder().display().to_string();
        let install = self.install.replace("{folder}", &shlex::try_quote(&folder).unwrap_or_default());
        Diagnostic::new(format!("the {} toolchain is missing: there is no {part}", self.language.title()))
            .hint(format!("run `scripts/setup --all` in drover's source, or:\n  {install}"))
    }
}

/// Runs a step of a build. All that it prints goes to stderr.
pub fn run(command: &mut Command, project: &Project) -> Result<()> {
    let program = Path::new(command.get_program()).to_owned();
    let status = command.stdout(std::io::stderr()).status();
    match status.map_err(|error| Diagnostic::new(format!("can't run {}: {error}", program.display())))? {
        status if status.success() => Ok(()),
        _ => Err(does_not_build(project)),
    }
}

pub fn does_not_build(project: &Project) -> Diagnostic {
    Diagnostic::new(format!("{} doesn't build", project.folder.display()))
}

/// For a build's intermediate files.
pub fn scratch() -> Result<TempDir> {
    TempDir::with_prefix("drover-build-")
        .map_err(|error| Diagnostic::new(error).during("can't make a temporary folder"))
}
