//! One command on a target, with no agent.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use drover_become::{Outcome, Shell};
use drover_protocol::Dialogue;
use rustix::process::{Pid, Signal, kill_process};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::unix::pipe::{Receiver, Sender};
use tokio::process::Command;
use tokio::task::spawn_blocking;

use crate::error::{Result, TransportError, failed, with_stderr};
use crate::escalation::join;
use crate::process::SSH_FAULT;
use crate::{Endpoint, Method, Route};

/// How much a command may write to each of stdout and stderr.
const MOST_BYTES: u64 = 256 << 20;

/// How long a daemon may hold the pipes open after the command that started it has ended.
const LINGERING: Duration = Duration::from_secs(1);

pub struct RawRequest {
    /// For the login's own shell, which need not be a POSIX one.
    pub command: String,
    /// Without any, a command over ssh gets a terminal, as under Ansible.
    pub input: Option<Vec<u8>>,
    /// Where it starts, if the target is the controller.
    pub directory: PathBuf,
}

pub struct RawOutput {
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Ends a program whose task has timed out or failed.
struct Leash(Option<Pid>);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.map(|id| kill_process(id, Signal::TERM));
    }
}

pub(crate) async fn run(route: &Route, request: RawRequest, cache_dir: &Path) -> Result<RawOutput> {
    let RawRequest { mut command, mut input, directory } = request;
    let (mut dialogue, mut terminal) = (None, false);
    if let Some(escalation) = route.needed_escalation() {
        let (escalate, opening) = escalation.command(&command, input.is_some())?;
        command = join(&[vec![escalate.program], escalate.arguments].concat())?;
        input = input.map(|input| [opening.into_bytes(), input].concat());
        (dialogue, terminal) = (Some((escalation.method, escalate.dialogue)), escalate.terminal);
    }
    let shell = match &route.endpoint {
        Endpoint::Local => {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", &command]).current_dir(directory);
            Shell::spawn(shell.into_std(), terminal)
                .map_err(|error| failed(format!("could not run /bin/sh: {error}")))?
        }
        Endpoint::Ssh(ssh) => {
            let running = ssh.running(&command, ssh.terminal && input.is_none(), cache_dir).await?;
            Shell::spawn(running.into_std(), false).map_err(|error| ssh.missing(&error))?
        }
        Endpoint::Container(container) => Shell::spawn(container.shell(&command).into_std(), false)
            .map_err(|error| container.missing(&error))?,
    };
    let is_ssh = matches!(route.endpoint, Endpoint::Ssh(_));
    let mut leash = Leash(Some(Pid::from_child(&shell.child)));
    let shell = match dialogue {
        Some((method, dialogue)) => {
            spawn_blocking(move || authenticate(shell, method, &dialogue, is_ssh)).await.map_err(failed)?
        }
        None => Ok(shell),
    };
    let output = match shell {
        Ok(shell) => collect(shell, input.unwrap_or_default()).await.map_err(failed)?,
        Err(error) => {
            leash.0 = None;
            return Err(error);
        }
    };
    leash.0 = None;
    match output.code {
        SSH_FAULT if is_ssh => Err(unreachable(&String::from_utf8_lossy(&output.stderr))),
        _ => Ok(output),
    }
}

fn authenticate(mut shell: Shell, method: Method, dialogue: &Dialogue, is_ssh: bool) -> Result<Shell> {
    let error = match shell.authenticate(dialogue) {
        Ok(Outcome::Running) => return Ok(shell),
        Ok(Outcome::Refused(refusal)) => method.explain_refusal(refusal),
        Ok(Outcome::Exited)
            if is_ssh && shell.child.wait().is_ok_and(|status| status.code() == Some(SSH_FAULT)) =>
        {
            unreachable(&shell.complaint())
        }
        Ok(Outcome::Exited) => method.explain_exit(&shell.complaint()),
        Err(error) => failed(error),
    };
    shell.abandon();
    Err(error)
}

fn unreachable(stderr: &str) -> TransportError {
    TransportError::Unreachable(with_stderr("Failed to connect to the host via ssh", stderr))
}

async fn collect(shell: Shell, input: Vec<u8>) -> io::Result<RawOutput> {
    let (mut stdout, mut stderr, mut child) = (shell.stdout.heard, shell.stderr.heard, shell.child);
    let mut stdin = Sender::from_owned_fd(OwnedFd::from(shell.stdin))?;
    let exit = spawn_blocking(move || child.wait());
    let status = {
        // A command need not read its input.
        let feed = async move { stdin.write_all(&input).await.or(io::Result::Ok(())) };
        let pipes = async {
            tokio::try_join!(
                feed,
                gather(shell.stdout.pipe, &mut stdout),
                gather(shell.stderr.pipe, &mut stderr)
            )
        };
        tokio::pin!(pipes, exit);
        tokio::select! {
            status = &mut exit => {
                tokio::time::timeout(LINGERING, pipes).await.ok().transpose()?;
                status??
            }
            gathered = &mut pipes => gathered.and(Ok(exit))?.await??,
        }
    };
    let code = status.code().or(status.signal().map(|signal| -signal)).unwrap_or(-1);
    Ok(RawOutput { code, stdout, stderr })
}

async fn gather(pipe: File, bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut pipe = Receiver::from_owned_fd(pipe.into())?.take(MOST_BYTES);
    while pipe.read_buf(bytes).await? > 0 {}
    match pipe.limit() {
        0 => Err(io::Error::other(format!("the command wrote over {} MiB", MOST_BYTES >> 20))),
        _ => Ok(()),
    }
}
