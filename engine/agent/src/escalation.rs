//! `become`: runs sudo, answers its prompt, and then relays the other user's stdin and stdout.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use drover_protocol::{Escalate, Refusal, Reply, STDERR_BYTES};
use drover_value::{Diagnostic, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::exchange::{Input, Output};
use crate::module::usable_directory;

/// The end of what the program has written to standard error.
struct Stderr {
    pipe: ChildStderr,
    tail: Vec<u8>,
}

pub fn run(escalate: &Escalate, directory: &Path, input: Input, output: &Output) -> Result<Reply> {
    let mut command = Command::new(&escalate.program);
    command.args(&escalate.arguments).current_dir(usable_directory(directory));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(
            |error| {
                Diagnostic::new(format!("could not run '{}' on the target: {error}", escalate.program))
                    .hint("install sudo there, or set ansible_become_exe")
            },
        )?;
    let last = converse(escalate, &mut child, input, output);
    // Its stdin has closed, which ends sudo at a prompt. Whatever else it waits for, the reply doesn't.
    if matches!(last, Ok(Reply::Refused(Refusal::Timeout { .. }))) {
        let _ = child.kill();
    }
    let _ = thread::Builder::new().spawn(move || child.wait());
    last.map_err(|error| Diagnostic::new(error).during(format!("could not talk to '{}'", escalate.program)))
}

fn converse(escalate: &Escalate, child: &mut Child, mut input: Input, output: &Output) -> io::Result<Reply> {
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let mut stdout = child.stdout.take().expect("stdout is piped");
    let mut stderr = Stderr { pipe: child.stderr.take().expect("stderr is piped"), tail: Vec::new() };
    if let Some(last) = authenticate(escalate, &mut stdin, &mut stderr)? {
        return Ok(last);
    }
    thread::Builder::new().spawn(move || input.copy_to(&mut stdin))?;
    let complaints = thread::Builder::new().spawn(move || stderr.read_to_end())?;
    while output.send_chunk(&mut stdout)? {}
    Ok(Reply::Exited { stderr: complaints.join().unwrap_or_default() })
}

/// Gives the last reply, unless the shell runs. The password is written only after a prompt, so it
/// can never reach that shell as a command.
fn authenticate(
    escalate: &Escalate,
    stdin: &mut ChildStdin,
    stderr: &mut Stderr,
) -> io::Result<Option<Reply>> {
    let patience = Duration::from_secs(escalate.timeout_seconds.into());
    let mut deadline = Instant::now() + patience;
    let mut answered = false;
    while !stderr.take_through(&escalate.success) {
        if stderr.take_through(&escalate.prompt) {
            match &escalate.password {
                None => return Ok(Some(Reply::Refused(Refusal::MissingPassword))),
                Some(_) if answered => return Ok(Some(Reply::Refused(Refusal::IncorrectPassword))),
                Some(password) => stdin.write_all(format!("{}\n", password.expose()).as_bytes())?,
            }
            answered = true;
            deadline = Instant::now() + patience;
        } else if !stderr.wait_until(deadline)? {
            return Ok(Some(Reply::Refused(Refusal::Timeout { stderr: stderr.text() })));
        } else if !stderr.read()? {
            return Ok(Some(Reply::Exited { stderr: stderr.text() }));
        }
    }
    Ok(None)
}

impl Stderr {
    fn wait_until(&self, deadline: Instant) -> io::Result<bool> {
        let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now()))
            .map_err(io::Error::other)?;
        Ok(rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], Some(&left)))?
            > 0)
    }

    /// False at the end.
    fn read(&mut self) -> io::Result<bool> {
        let mut buffer = [0; 1024];
        let count = self.pipe.read(&mut buffer)?;
        self.tail.extend_from_slice(&buffer[..count]);
        self.tail.drain(..self.tail.len().saturating_sub(STDERR_BYTES));
        Ok(count > 0)
    }

    fn read_to_end(mut self) -> String {
        while let Ok(true) = self.read() {}
        self.text()
    }

    /// If the word has come, forgets it and all before it.
    fn take_through(&mut self, word: &str) -> bool {
        let start = self.tail.windows(word.len()).position(|window| window == word.as_bytes());
        start.map(|start| self.tail.drain(..start + word.len())).is_some()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.tail).into_owned()
    }
}
