//! `drover plugin test`. Each case has a folder and a process of its own, for the sake of its environment.

mod case;
mod judging;
mod trial;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use clap::Args;
use drover_authoring::Project;
use drover_plugin::{Channel, Console, Kind, Package};
use drover_value::{Diagnostic, Result};
use tempfile::TempDir;

use self::case::{Case, Subject};
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Flags {
    /// The folder with the plugin's plugin.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

/// What the cases of one package share.
struct Bench {
    folder: TempDir,
    package: Package,
    cache: PathBuf,
}

pub fn run(flags: &Flags) -> Result<Vec<String>> {
    let project = Project::open(&flags.folder)?;
    let mut cases = case::read_folder(&project.folder.join("tests"))?;
    cases.retain(|case| flags.only.as_ref().is_none_or(|text| case.name.contains(text)));
    if cases.is_empty() {
        let cause = format!("there is no case to run in {}", flags.folder.join("tests").display());
        return Err(
            Diagnostic::new(cause).hint("each .yml file there is a list of cases, and --only narrows them")
        );
    }
    let (bench, terminal) = (Bench::new(&project)?, Terminal::new(None));
    let mut failures = 0;
    for case in &cases {
        let problems = bench.run(case)?;
        failures += usize::from(!problems.is_empty());
        let indented = String::from_iter(problems.lines().map(|line| format!("    {line}\n")));
        let verdict = match problems.is_empty() {
            true => format!("ok      {}\n", case.name),
            false => format!("FAILED  {} ({})\n{indented}", case.name, case.origin),
        };
        terminal.write(Channel::Stdout, &verdict, None);
        terminal.flush();
    }
    match failures {
        0 => Ok(vec![format!("{} passed", cases.len())]),
        _ => Err(Diagnostic::new(format!("{failures} of {} cases failed", cases.len()))),
    }
}

/// The other end of [`Bench::run`].
pub fn run_here(package: &Path, file: &Path, position: usize) -> Result<Vec<String>> {
    let case = case::read_file(file)?.into_iter().nth(position);
    judging::problems(&case.ok_or_else(|| Diagnostic::new("the case is gone"))?, &Package::read(package)?)
}

impl Bench {
    fn new(project: &Project) -> Result<Self> {
        let cache = super::build::cache_folder()?;
        let bytes = project.build(&cache)?;
        let folder = TempDir::with_prefix("drover-test-").map_err(cannot_prepare)?;
        let path = folder.path().join(project.file_name());
        fs::write(&path, bytes).map_err(cannot_prepare)?;
        Ok(Self { package: Package::read(&path)?, folder, cache })
    }

    /// Gives what is wrong.
    fn run(&self, case: &Case) -> Result<String> {
        let folder = TempDir::with_prefix_in("case-", &self.folder).map_err(cannot_prepare)?;
        let package =
            self.furnish(folder.path(), case).map_err(|error| cannot_prepare(error).at(&case.origin))?;
        let mut command = Command::new(super::drover()?);
        command
            .args(["plugin", "case"])
            .arg(package)
            .arg(&case.origin.source.path)
            .arg(case.position.to_string());
        // The author's own settings must not decide a case.
        let is_setting = |name: &[u8]| name.starts_with(b"ANSIBLE_") || name.starts_with(b"DROVER_");
        for (name, _) in env::vars_os().filter(|(name, _)| is_setting(name.as_encoded_bytes())) {
            command.env_remove(name);
        }
        command.env("DROVER_CACHE_DIR", &self.cache).env("ANSIBLE_CONFIG", folder.path().join("ansible.cfg"));
        if let Subject::Callback { name, .. } = &case.subject {
            let is_stdout = case.declaration(&self.package, Kind::Callback, name)?.stdout;
            command
                .env(if is_stdout { "ANSIBLE_STDOUT_CALLBACK" } else { "ANSIBLE_CALLBACKS_ENABLED" }, name);
        }
        command.envs(case.environment.clone()).current_dir(folder.path()).stdin(Stdio::null());
        let output = command.output().map_err(cannot_prepare)?;
        Ok(match output.status.success() {
            true => String::from_utf8_lossy(&output.stdout).into_owned(),
            false => format!(
                "it could not be run ({}):\n{}",
                output.status,
                String::from_utf8_lossy(&output.stderr)
            ),
        })
    }

    /// Makes a project of the case's files, and gives the package's place in it.
    fn furnish(&self, folder: &Path, case: &Case) -> io::Result<PathBuf> {
        fs::write(folder.join("ansible.cfg"), "")?;
        for (name, contents) in &case.files {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(&path, contents)?;
            fs::set_permissions(path, Permissions::from_mode(0o644))?;
        }
        let name = format!("{}.wasm", self.package.name);
        let package = folder.join(Kind::Module.folder()).join(&name);
        fs::create_dir_all(package.with_file_name(""))?;
        fs::hard_link(self.folder.path().join(name), &package).map(|()| package)
    }
}

fn cannot_prepare(error: io::Error) -> Diagnostic {
    Diagnostic::new(error).during("can't prepare a case")
}
