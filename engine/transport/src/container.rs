use drover_protocol::Secret;
use drover_value::Diagnostic;
use tokio::process::Command;

use crate::Container;
use crate::error::{Result, TransportError};
use crate::link::Link;
use crate::process::{self, Kind};

impl Container {
    pub(crate) fn open(&self, script: &str) -> Result<Link> {
        process::spawn(self.shell(script), Kind::Container).map_err(|error| self.missing(&error))
    }

    pub(crate) fn shell(&self, script: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(Secret::expose)).args(["/bin/sh", "-c", script]);
        command
    }

    pub(crate) fn missing(&self, error: &std::io::Error) -> TransportError {
        Diagnostic::new(format!("could not run '{}': {error}", self.program))
            .hint("install it on the controller")
            .into()
    }
}
