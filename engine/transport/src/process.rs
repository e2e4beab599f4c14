//! Links through a child process of the controller's.

use std::io;
use std::pin::Pin;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use drover_protocol::STDERR_BYTES;
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process};
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::error::{Result, TransportError, failed, with_stderr};
use crate::link::{End, Link, Stage};

/// How long a process that has closed its stdout gets to exit.
const EXIT_PATIENCE: Duration = Duration::from_secs(5);

/// A `ControlPersist` master can inherit stderr and hold it open long after `ssh` has exited.
const STDERR_PATIENCE: Duration = Duration::from_millis(250);

/// What `ssh` exits with when the fault is the connection's.
pub const SSH_FAULT: i32 = 255;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Shell,
    Ssh,
    Container,
}

struct Process {
    kind: Kind,
    child: Child,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

pub fn local_shell(script: &str) -> Result<Link> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]);
    spawn(shell, Kind::Shell).map_err(|error| failed(format!("could not run /bin/sh: {error}")))
}

pub fn spawn(mut command: Command, kind: Kind) -> io::Result<Link> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take().expect("stdin is piped");
    let stdout = child.stdout.take().expect("stdout is piped");
    let stderr = Arc::default();
    let stderr_reader =
        tokio::spawn(keep_tail(child.stderr.take().expect("stderr is piped"), Arc::clone(&stderr)));
    Ok(Link::new(stdout, stdin, Process { kind, child, stderr, stderr_reader }))
}

async fn keep_tail(mut stderr: ChildStderr, tail: Arc<Mutex<Vec<u8>>>) {
    let mut buffer = [0; 1024];
    while let Ok(count @ 1..) = stderr.read(&mut buffer).await {
        let mut tail = tail.lock();
        tail.extend_from_slice(&buffer[..count]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}

impl Process {
    async fn finish(&mut self) -> (Option<ExitStatus>, String) {
        let status = timeout(EXIT_PATIENCE, self.child.wait()).await.ok().and_then(io::Result::ok);
        let _ = timeout(STDERR_PATIENCE, &mut self.stderr_reader).await;
        (status, String::from_utf8_lossy(&self.stderr.lock()).into_owned())
    }
}

impl End for Process {
    fn explain(mut self: Box<Self>, stage: Stage) -> Pin<Box<dyn Future<Output = TransportError> + Send>> {
        Box::pin(async move {
            let (status, stderr) = self.finish().await;
            let code = status.and_then(|status| status.code());
            if self.kind == Kind::Ssh && code.is_none_or(|code| code == SSH_FAULT) {
                let summary = match stage {
                    Stage::Login | Stage::Bootstrap => "Failed to connect to the host via ssh",
                    Stage::Session => "The ssh connection to the host was lost",
                };
                return TransportError::Unreachable(with_stderr(summary, &stderr));
            }
            let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
            let message = with_stderr(format!("{}{status}", stage.summary()), &stderr);
            match (self.kind, stage) {
                (Kind::Ssh | Kind::Container, Stage::Login) => TransportError::Unreachable(message),
                _ => message.into(),
            }
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stderr_reader.abort();
        // An agent exits at the end of its input. `ssh` would wait to hear of that, for a round trip
        // or, on a stalled network, for ever.
        if self.kind == Kind::Ssh
            && let Some(pid) = self.child.id().and_then(|id| Pid::from_raw(id as i32))
        {
            let _ = kill_process(pid, Signal::TERM);
        }
    }
}
