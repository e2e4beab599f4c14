//! `become`: a link to another user's shell, tunnelled through the login's agent.

use std::pin::Pin;

use drover_protocol::{CHUNK_BYTES, Escalate, Job, Refusal, Reply, Request};
use drover_value::Diagnostic;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::task::JoinHandle;

use crate::Escalation;
use crate::error::{Result, TransportError, failed, with_stderr};
use crate::link::{End, Link, Stage};
use crate::session::{Exchange, Sender, Session, unwanted};

const DEFAULT_FLAGS: [&str; 3] = ["-H", "-S", "-n"];

/// The task that moves a tunnel's bytes, and gives the reply that ended it.
struct Tunnel(JoinHandle<Result<Reply>>);

impl Escalation {
    /// Refuses what drover can't do, before anything connects.
    pub(crate) fn check(&self) -> Result<()> {
        if !matches!(&*self.method, "sudo" | "ansible.builtin.sudo" | "ansible.legacy.sudo") {
            let error = Diagnostic::new(format!("the become method '{}' is not supported", self.method));
            return Err(error.hint("use 'become_method: sudo'").into());
        }
        if self.password.as_ref().is_some_and(|password| password.expose().contains(['\n', '\r', '\0'])) {
            return Err(failed("the become password contains a line break or a null, which sudo can't take"));
        }
        Ok(())
    }

    /// The agent answers the password prompt by itself, so that costs no round trip.
    pub(crate) async fn open(&self, script: String, login: &Session, timeout_seconds: u32) -> Result<Link> {
        let exchange = login.start(Job::Escalate(self.sudo(timeout_seconds)?)).await?;
        // On stdin it stays out of sudo's log, and `sudo -i` can't expand its variables.
        exchange.sender.send(Request::Data(script.into())).await?;
        let (writer, input) = tokio::io::duplex(CHUNK_BYTES);
        let (output, reader) = tokio::io::duplex(CHUNK_BYTES);
        Ok(Link::new(reader, writer, Tunnel(tokio::spawn(relay(exchange, input, output)))))
    }

    fn sudo(&self, timeout_seconds: u32) -> Result<Escalate> {
        let executable = self.executable.as_deref().unwrap_or("sudo");
        let mut words = shlex::split(executable).unwrap_or_default().into_iter();
        let program =
            words.next().ok_or_else(|| failed(format!("become_exe {executable:?} is not a command")))?;
        let nonce = fastrand::u64(..);
        let (prompt, success) = (format!("[drover-{nonce:x}-password]"), format!("drover-{nonce:x}-ready"));
        // The quotes keep the word from appearing whole where sudo repeats a command that it refuses.
        let shell = format!("echo drover-{nonce:x}-\"ready\" >&2; exec /bin/sh");
        let fixed = ["-S", "-p", &prompt, "-u", &self.user, "/bin/sh", "-c", &shell].map(str::to_owned);
        let arguments = words.chain(self.sudo_flags()).chain(fixed).collect();
        Ok(Escalate { program, arguments, prompt, success, password: self.password.clone(), timeout_seconds })
    }

    fn sudo_flags(&self) -> Vec<String> {
        let flags = self.flags.clone().unwrap_or_else(|| DEFAULT_FLAGS.map(str::to_owned).into());
        match self.password {
            Some(_) => flags.into_iter().filter_map(allow_prompt).collect(),
            None => flags,
        }
    }
}

/// Takes out `-n`, which forbids sudo to ask for a password.
fn allow_prompt(flag: String) -> Option<String> {
    let is_cluster = |letters: &str| letters.chars().all(|letter| "ABEHPSbikns".contains(letter));
    match flag.as_str() {
        "-n" | "--non-interactive" => None,
        _ if flag.strip_prefix('-').is_some_and(is_cluster) => Some(flag.replace('n', "")),
        _ => Some(flag),
    }
}

async fn relay(mut exchange: Exchange, input: DuplexStream, mut output: DuplexStream) -> Result<Reply> {
    let sending = send_input(exchange.sender.clone(), input);
    let receiving = async {
        loop {
            match exchange.next().await? {
                Reply::Data(bytes) => drop(output.write_all(&bytes).await),
                last => return Ok(last),
            }
        }
    };
    tokio::select! {
        last = receiving => last,
        never = sending => never,
    }
}

async fn send_input<Never>(sender: Sender, mut input: DuplexStream) -> Never {
    let mut buffer = vec![0; CHUNK_BYTES];
    // If the session ends, the receiving half reports it.
    while let Ok(count @ 1..) = input.read(&mut buffer).await {
        let _ = sender.send(Request::Data(buffer[..count].to_vec())).await;
    }
    let _ = sender.send(Request::End).await;
    std::future::pending().await
}

impl End for Tunnel {
    fn explain(mut self: Box<Self>, stage: Stage) -> Pin<Box<dyn Future<Output = TransportError> + Send>> {
        Box::pin(async move {
            match (&mut self.0).await {
                Ok(Ok(Reply::Refused(refusal))) => explain_refusal(refusal).into(),
                Ok(Ok(Reply::Exited { stderr })) => explain_exit(stage, &stderr).into(),
                Ok(Ok(reply)) => unwanted(reply),
                Ok(Err(login_ended)) => login_ended,
                Err(error) => failed(error),
            }
        })
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        self.0.abort();
    }
}

fn explain_refusal(refusal: Refusal) -> Diagnostic {
    match refusal {
        Refusal::MissingPassword => Diagnostic::new("Missing sudo password")
            .hint("set ansible_become_password, or pass --ask-become-pass"),
        Refusal::IncorrectPassword => Diagnostic::new("Incorrect sudo password"),
        Refusal::Timeout { stderr } => {
            with_stderr("Timeout waiting for privilege escalation prompt", &stderr)
        }
    }
}

fn explain_exit(stage: Stage, stderr: &str) -> Diagnostic {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
    match stage {
        Stage::Login if says(&["a password is required", "interactive authentication is required"]) => {
            explain_refusal(Refusal::MissingPassword)
        }
        // With `passwd_tries=1`, there is no second prompt.
        Stage::Login if says(&["incorrect password attempt"]) => explain_refusal(Refusal::IncorrectPassword),
        Stage::Login if says(&["must have a tty"]) => {
            with_stderr("sudo failed", stderr).hint("add 'Defaults !requiretty' to the target's sudoers")
        }
        Stage::Login => with_stderr("sudo failed", stderr),
        _ => with_stderr(stage.summary(), stderr),
    }
}
