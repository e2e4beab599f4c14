//! Where a password comes from: the terminal, a file or a program.

use std::path::Path;
use std::process::{Command, Stdio};

use drover_runner::Events;
use drover_value::{Diagnostic, Result};

/// Has the password masked from here on.
pub fn hide(password: &[u8], events: &Events) {
    events.hide(&String::from_utf8_lossy(password).trim_start_matches('\u{feff}').into());
}

/// A file's contents, or what it prints if it is executable.
pub fn read(path: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let shown = path.display();
    if !is_program(path) {
        return std::fs::read(path)
            .map_err(|error| Diagnostic::new(format!("Could not read {shown}: {error}")));
    }
    let mut program = Command::new(Path::new(".").join(path));
    let output = program.args(arguments).stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| {
        Diagnostic::new(format!("Could not run {shown}: {error}"))
            .hint("if it is not a program, remove its executable bit")
    })?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(Diagnostic::new(format!("The program {shown} failed with {}.", output.status))),
    }
}

pub fn is_program(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

pub fn without_line_ends(mut bytes: &[u8]) -> &[u8] {
    while let [b'\r' | b'\n', rest @ ..] | [rest @ .., b'\r' | b'\n'] = bytes {
        bytes = rest;
    }
    bytes
}
