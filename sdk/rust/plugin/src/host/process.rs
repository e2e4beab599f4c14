//! Runs programs on the machine that the plugin runs on.

use std::time::Duration;

use crate::OsError;
use crate::bindings::wit::process as host;
pub use crate::bindings::wit::process::Output;
use crate::clock::milliseconds;

/// A program to run. No shell is involved.
#[derive(Clone, Debug)]
#[must_use]
pub struct Command(host::Command);

impl Command {
    /// `program` is a path, or a name to find on `PATH`.
    pub fn new(program: impl Into<String>) -> Self {
        Self(host::Command {
            program: program.into(),
            arguments: Vec::new(),
            directory: None,
            environment: Vec::new(),
            stdin: Vec::new(),
            live: false,
        })
    }

    pub fn argument(self, argument: impl Into<String>) -> Self {
        self.arguments([argument])
    }

    pub fn arguments(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn directory(mut self, directory: impl Into<String>) -> Self {
        self.0.directory = Some(directory.into());
        self
    }

    /// Sets a variable, over those that [`env`](crate::env) has.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.environment.push((name.into(), value.into()));
        self
    }

    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.0.stdin = input.into();
        self
    }

    /// Lets callbacks have what it writes while it runs. That is for a module whose result will show
    /// the output anyway.
    pub fn live(mut self) -> Self {
        self.0.live = true;
        self
    }

    /// Waits for the program to end. The error is for one that could not start.
    pub fn run(&self) -> Result<Output, OsError> {
        host::run(&self.0).map_err(OsError::at(&self.0.program))
    }

    /// For programs that ask questions. With `echo`, what is typed is read back.
    pub fn start_on_terminal(&self, echo: bool) -> Result<Terminal, OsError> {
        host::start_on_terminal(&self.0, echo).map(Terminal).map_err(OsError::at(&self.0.program))
    }
}

/// A program on a terminal of its own. Dropping it kills the program.
#[derive(Debug)]
pub struct Terminal(host::Terminal);

impl Terminal {
    /// What the program has written, or nothing once it has ended. Silence is a `TimedOut` error.
    pub fn read(&self, timeout: Duration) -> Result<Vec<u8>, OsError> {
        self.0.read(milliseconds(timeout)).map_err(OsError::new)
    }

    pub fn write(&self, bytes: &[u8], timeout: Duration) -> Result<(), OsError> {
        self.0.write(bytes, milliseconds(timeout)).map_err(OsError::new)
    }

    /// The exit code, or minus the number of the signal that ended it.
    pub fn wait(&self) -> Result<i32, OsError> {
        self.0.wait().map_err(OsError::new)
    }
}

impl Output {
    pub fn succeeded(&self) -> bool {
        self.status == 0
    }
}
