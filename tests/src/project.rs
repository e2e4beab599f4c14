use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fmt, io, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

use crate::{cache_directory, drover};

/// Only to end a hang. A first run compiles plugins with an unoptimised compiler.
const PATIENCE: Duration = Duration::from_secs(900);

/// A project folder inside a home folder, both removed on drop. It has an `ansible.cfg`, so that the
/// machine's own is never read.
pub struct Project {
    _temporary: TempDir,
    home: PathBuf,
    path: PathBuf,
}

impl Default for Project {
    fn default() -> Self {
        Self::new()
    }
}

impl Project {
    pub fn new() -> Self {
        let temporary = TempDir::with_prefix("drover-test-").expect("a temporary folder");
        let home = temporary.path().canonicalize().expect("the folder exists");
        let project = Self { _temporary: temporary, path: home.join("case"), home };
        project.write("ansible.cfg", "");
        project
    }

    /// Starts from a copy of a folder, with its modes and links.
    pub fn copy_of(folder: &Path) -> Self {
        let project = Self::new();
        project.add(folder);
        project
    }

    /// Copies what `folder` holds into the project, over any files of the same names.
    pub fn add(&self, folder: &Path) {
        copy_folder(folder, &self.path)
            .unwrap_or_else(|error| panic!("copying {}: {error}", folder.display()));
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `HOME` and `TMPDIR`.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// Writes a file of the project, and any folders that it needs.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path.join(name);
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, contents));
        written.unwrap_or_else(|error| panic!("writing {}: {error}", path.display()));
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        let path = self.path.join(name);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("reading {}: {error}", path.display()))
    }

    /// `drover`, in the project's folder, with nothing of the test's environment but `PATH`.
    pub fn command(&self) -> Command {
        self.program(drover())
    }

    /// The same for any other program.
    pub fn program(&self, name: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.path).stdin(Stdio::null()).env_clear();
        command.env("PATH", env::var_os("PATH").unwrap_or_default()).env("LC_ALL", "C.UTF-8");
        command.env("HOME", &self.home).env("TMPDIR", &self.home);
        command
            .env("ANSIBLE_CONFIG", self.path.join("ansible.cfg"))
            .env("DROVER_CACHE_DIR", cache_directory());
        command
    }

    /// The same, with drover first on `PATH` under its own name and under Ansible's.
    pub fn with_shims(&self, name: impl AsRef<OsStr>) -> Command {
        let bin = self.home.join("bin");
        if !bin.exists() {
            assert_eq!(self.run(self.command().arg("shims").arg(&bin)).code, 0);
            std::os::unix::fs::symlink(drover(), bin.join("drover")).expect("the folder is writable");
        }
        let mut command = self.program(name);
        command.env("PATH", format!("{}:{}", bin.display(), env::var("PATH").unwrap_or_default()));
        command
    }

    /// Runs `drover plugin` with the test's own environment, in which the toolchains are found.
    pub fn author(&self, arguments: &[&str]) -> Run {
        self.run(self.author_command().args(arguments))
    }

    pub fn author_command(&self) -> Command {
        let mut command = self.command();
        command.envs(env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"ANSIBLE_")));
        command.env("DROVER_CACHE_DIR", cache_directory()).arg("plugin");
        command
    }

    /// Copies a folder of the checkout, given from its top, into one of the project.
    pub fn import(&self, folder: &str, name: &str) -> &Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
        copy_folder(&source, &self.path.join(name))
            .unwrap_or_else(|error| panic!("copying {folder}: {error}"));
        self
    }

    /// Runs `drover playbook` with these arguments.
    pub fn playbook(&self, arguments: &[&str]) -> Run {
        self.run(self.command().arg("playbook").args(arguments))
    }

    /// Runs a command to its end. It panics if the command hangs or a signal ends it.
    pub fn run(&self, command: &mut Command) -> Run {
        // Files, since a process that the run leaves behind would hold a pipe open.
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.home.join(name));
        let create = |path| File::create(path).expect("the home folder is writable");
        let child = command.stdout(create(&stdout)).stderr(create(&stderr)).process_group(0).spawn();
        let status = wait(child.expect("the command starts"));
        let [stdout, stderr] = [stdout, stderr].map(|path| self.output(&path));
        let code =
            status.code().unwrap_or_else(|| panic!("it hung or crashed ({status}):\n{stdout}{stderr}"));
        Run { code, stdout, stderr }
    }

    fn output(&self, path: &Path) -> String {
        let text = String::from_utf8_lossy(&fs::read(path).expect("the output is there")).into_owned();
        text.replace(&*self.path.to_string_lossy(), "<case>").replace(&*self.home.to_string_lossy(), "<home>")
    }
}

/// How a run ended. In its output the project's path reads `<case>`, and the home folder's `<home>`.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The form of `expected.txt`.
impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "exit: {}\n--- stdout\n{}--- stderr\n{}", self.code, self.stdout, self.stderr)
    }
}

fn wait(mut child: Child) -> ExitStatus {
    let group = Pid::from_child(&child);
    let (running, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            kill_process_group(group, Signal::KILL).ok();
        }
    });
    let status = child.wait().expect("the child is ours");
    drop(running);
    status
}

fn copy_folder(source: &Path, destination: &Path) -> io::Result<()> {
    fs::create_dir_all(destination)?;
    for entry in fs::read_dir(source)? {
        let entry = entry?;
        let (from, to) = (entry.path(), destination.join(entry.file_name()));
        match entry.file_type()? {
            _ if entry.file_name() == ".drover" => {}
            kind if kind.is_dir() => copy_folder(&from, &to)?,
            kind if kind.is_symlink() => std::os::unix::fs::symlink(fs::read_link(from)?, to)?,
            _ => drop(fs::copy(from, to)?),
        }
    }
    Ok(())
}
