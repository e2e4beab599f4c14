//! A link to another user's shell, tunnelled through the login's agent.

use std::pin::Pin;

use drover_protocol::{CHUNK_BYTES, Job, Reply, Request};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::task::JoinHandle;

use crate::error::{Result, TransportError, failed, with_stderr};
use crate::link::{End, Link, Stage};
use crate::session::{Exchange, Sender, Session, unwanted};
use crate::{Escalation, Method};

struct Tunnel {
    /// Moves the bytes, and gives the reply that ended it.
    task: JoinHandle<Result<Reply>>,
    method: Method,
}

/// The agent answers the password prompt by itself, so that costs no round trip.
pub(crate) async fn open(escalation: &Escalation, script: String, login: &Session) -> Result<Link> {
    let (escalate, opening) = escalation.command("exec /bin/sh", true)?;
    let exchange = login.start(Job::Escalate(escalate)).await?;
    // On stdin it stays out of sudo's log, and `sudo -i` can't expand its variables.
    exchange.sender.send(Request::Data((opening + &script).into())).await?;
    let (writer, input) = tokio::io::duplex(CHUNK_BYTES);
    let (output, reader) = tokio::io::duplex(CHUNK_BYTES);
    let task = tokio::spawn(relay(exchange, input, output));
    Ok(Link::new(reader, writer, Tunnel { task, method: escalation.method }))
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
            match (&mut self.task).await {
                Ok(Ok(Reply::Refused(refusal))) => self.method.explain_refusal(refusal),
                Ok(Ok(Reply::Exited { stderr })) if stage == Stage::Login => {
                    self.method.explain_exit(&stderr)
                }
                Ok(Ok(Reply::Exited { stderr })) => with_stderr(stage.summary(), &stderr).into(),
                Ok(Ok(reply)) => unwanted(reply),
                Ok(Err(login_ended)) => login_ended,
                Err(error) => failed(error),
            }
        })
    }
}

impl Drop for Tunnel {
    fn drop(&mut self) {
        self.task.abort();
    }
}
