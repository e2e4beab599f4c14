//! `become`: starts the other user's shell, and then relays its stdin and stdout.

use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::thread;

use drover_become::{Outcome, Shell};
use drover_protocol::{Escalate, Reply};
use drover_value::{Diagnostic, Result};

use crate::exchange::{Input, Output};
use crate::module::usable_directory;

pub fn run(escalate: &Escalate, directory: &Path, input: Input, output: &Output) -> Result<Reply> {
    let mut command = Command::new(&escalate.program);
    command.args(&escalate.arguments).current_dir(usable_directory(directory));
    let shell = Shell::spawn(command, escalate.terminal).map_err(|error| {
        Diagnostic::new(format!("could not run '{}' on the target: {error}", escalate.program))
            .hint("install it there, or set ansible_become_exe")
    })?;
    converse(escalate, shell, input, output)
        .map_err(|error| Diagnostic::new(error).during(format!("could not talk to '{}'", escalate.program)))
}

fn converse(escalate: &Escalate, mut shell: Shell, mut input: Input, output: &Output) -> io::Result<Reply> {
    let last = match shell.authenticate(&escalate.dialogue) {
        Ok(Outcome::Running) => None,
        Ok(Outcome::Refused(refusal)) => Some(Ok(Reply::Refused(refusal))),
        Ok(Outcome::Exited) => Some(Ok(Reply::Exited { stderr: shell.complaint() })),
        Err(error) => Some(Err(error)),
    };
    if let Some(last) = last {
        shell.abandon();
        return last;
    }
    let (mut stdin, mut child, stderr) = (shell.stdin, shell.child, shell.stderr);
    thread::Builder::new().spawn(move || child.wait())?;
    thread::Builder::new().spawn(move || input.copy_to(&mut stdin))?;
    let complaints = thread::Builder::new().spawn(move || stderr.read_to_end())?;
    let mut stdout = shell.stdout.heard.as_slice().chain(&shell.stdout.pipe);
    while output.send_chunk(&mut stdout)? {}
    Ok(Reply::Exited { stderr: complaints.join().unwrap_or_default() })
}
