use drover_sdk::process::Command;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Error, Result, env, error};

use crate::{path, program};

/// A system program that a module works through. It speaks English, so its output can be read.
#[derive(Clone, Debug)]
pub struct Tool {
    words: Vec<String>,
    command: Command,
}

/// How a [`Tool`] ended.
#[derive(Clone, Debug, Default)]
pub struct Ran {
    /// The program's path, then its arguments.
    pub words: Vec<String>,
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Tool {
    /// `name` is looked for as [`program::find`] does, unless it is a path.
    pub fn find(name: &str) -> Option<Self> {
        let program = if name.contains('/') { name.to_owned() } else { program::find(name)? };
        Some(Self { command: in_english(&program), words: vec![program] })
    }

    /// The same, failing with Ansible's `msg`.
    pub fn require(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| {
            let paths = env::get("PATH").unwrap_or_default();
            error!("Failed to find required executable \"{name}\" in paths: {paths}")
                .hint("install it on the target")
        })
    }

    /// As [`Self::require`], for a program that is to have another umask than the plugin's. A shell
    /// sets that, and gets the words as arguments, not as code.
    pub fn require_with_umask(name: &str, umask: Option<u32>) -> Result<Self> {
        let mut tool = Self::require(name)?;
        if let Some(umask) = umask {
            let words = ["-c", r#"umask "$0" && exec "$@""#, &format!("{:03o}", umask & 0o777), tool.path()];
            tool.command = in_english("/bin/sh").arguments(words);
        }
        Ok(tool)
    }

    pub fn path(&self) -> &str {
        &self.words[0]
    }

    /// A copy with more arguments.
    #[must_use]
    pub fn with(&self, arguments: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let added = Vec::from_iter(arguments.into_iter().map(|word| word.as_ref().to_owned()));
        Self {
            words: [self.words.as_slice(), &added].concat(),
            command: self.command.clone().arguments(added),
        }
    }

    /// Sets its input, folder or environment.
    #[must_use]
    pub fn configure(self, change: impl FnOnce(Command) -> Command) -> Self {
        Self { command: change(self.command), ..self }
    }

    /// Any exit code is an outcome.
    pub fn run(&self) -> Result<Ran> {
        let output = self.command.run()?;
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| decode_os_text(&bytes));
        Ok(Ran { words: self.words.clone(), status: output.status, stdout, stderr })
    }

    /// Fails unless it succeeds.
    pub fn check(&self) -> Result<Ran> {
        let ran = self.run()?;
        if ran.succeeded() {
            return Ok(ran);
        }
        let reason = if ran.stderr.trim().is_empty() { &ran.stdout } else { &ran.stderr };
        Err(ran.failure(format!("{} failed: {}", path::file_name(self.path()), reason.trim())))
    }

    /// What it prints, if it succeeds.
    pub fn read(&self) -> Result<String> {
        Ok(self.check()?.stdout)
    }
}

fn in_english(program: &str) -> Command {
    Command::new(program).env("LC_ALL", "C.UTF-8").env("LANGUAGE", "C")
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.status == 0
    }

    /// An error with `rc`, `stdout` and `stderr`.
    pub fn failure(&self, message: impl Into<String>) -> Error {
        Error::new(message).with("rc", self.status).with("stdout", &self.stdout).with("stderr", &self.stderr)
    }
}
