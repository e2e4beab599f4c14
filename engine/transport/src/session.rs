//! Overlapping exchanges with one agent, over one link.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use drover_grants::Rights;
use drover_plugin::{LOG_BYTES, Level, Log, MESSAGE_OVERHEAD, is_among};
use drover_protocol::frame::{self, Id};
use drover_protocol::{CHUNK_BYTES, HEARTBEAT, Job, Reply, Request};
use drover_value::Diagnostic;
use drover_value::Value;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, BufWriter};
use tokio::sync::mpsc;
use tokio::task::AbortHandle;

use crate::error::{Result, TransportError, failed, protocol_violation};
use crate::link::{Link, Stage, Writer};
use crate::stall::Watched;

/// How many frames may wait, in each direction. It bounds the memory that a stream takes.
const QUEUE: usize = 8;

/// How many replies in quick succession may belong to no exchange.
const MOST_STRAYS: usize = 100_000;

const TIME_TO_EXIT: Duration = Duration::from_secs(5);

/// No real frame is empty.
const END_OF_INPUT: Vec<u8> = Vec::new();

/// Dropping it hangs up.
pub struct Session {
    shared: Arc<Shared>,
    driver: AbortHandle,
}

struct Shared {
    outgoing: mpsc::Sender<Vec<u8>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    last_id: Id,
    exchanges: HashMap<Id, mpsc::Sender<Reply>>,
    end: Option<TransportError>,
}

/// One job and its replies. Dropping it before [`finish`](Self::finish) cancels the job.
pub struct Exchange {
    pub sender: Sender,
    replies: mpsc::Receiver<Reply>,
    finished: bool,
}

#[derive(Clone)]
pub struct Sender {
    pub id: Id,
    shared: Arc<Shared>,
}

impl Session {
    /// With `patience_seconds`, that much silence during an exchange ends it.
    pub fn new(link: Link, patience_seconds: Option<u32>) -> Self {
        let (outgoing, frames) = mpsc::channel(QUEUE);
        let shared = Arc::new(Shared { outgoing, state: Mutex::default() });
        let driver = tokio::spawn(drive(link, patience_seconds, frames, Arc::clone(&shared))).abort_handle();
        Self { shared, driver }
    }

    pub fn is_open(&self) -> bool {
        self.shared.state.lock().end.is_none()
    }

    pub async fn start(&self, job: Job) -> Result<Exchange> {
        let (deliver, replies) = mpsc::channel(QUEUE);
        let sender = Sender { id: self.shared.register(deliver)?, shared: Arc::clone(&self.shared) };
        let exchange = Exchange { sender, replies, finished: false };
        exchange.sender.send(Request::Start(job)).await?;
        Ok(exchange)
    }

    /// Ends the agent's input, and waits until it has exited.
    pub async fn finish(&self) {
        let ending = async {
            self.shared.outgoing.send(END_OF_INPUT).await.ok();
            self.shared.outgoing.closed().await;
        };
        tokio::time::timeout(TIME_TO_EXIT, ending).await.ok();
    }

    pub fn close(&self) {
        self.shared.end(failed("the connection was closed"));
        self.driver.abort();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}

impl Shared {
    fn register(&self, deliver: mpsc::Sender<Reply>) -> Result<Id> {
        let mut state = self.state.lock();
        if let Some(error) = &state.end {
            return Err(error.clone());
        }
        state.last_id += 1;
        let id = state.last_id;
        state.exchanges.insert(id, deliver);
        Ok(id)
    }

    fn end(&self, error: TransportError) {
        let mut state = self.state.lock();
        state.end.get_or_insert(error);
        state.exchanges.clear();
    }

    fn cause_of_end(&self) -> TransportError {
        self.state.lock().end.clone().unwrap_or_else(|| failed("the connection was closed"))
    }
}

impl Sender {
    pub async fn send(&self, request: Request) -> Result<()> {
        let frame = frame::encode(self.id, &request).map_err(|error| {
            Diagnostic::new(error).during("could not send the task").hint("pass large content as a file")
        })?;
        self.shared.outgoing.send(frame).await.map_err(|_| self.shared.cause_of_end())
    }
}

impl Exchange {
    pub async fn next(&mut self) -> Result<Reply> {
        self.replies.recv().await.ok_or_else(|| self.sender.shared.cause_of_end())
    }

    /// The next reply that is not for `log`, which gets no more of each sort than an honest agent sends.
    pub async fn next_after_log(
        &mut self,
        rights: &Rights,
        live: bool,
        arguments: &Value,
        log: &dyn Log,
    ) -> Result<Reply> {
        let most = rights.limits.output_bytes();
        let (mut messages, mut acts) = (LOG_BYTES, if rights.audited { most } else { LOG_BYTES });
        let mut output = if live { most } else { 0 };
        let spend = |left: &mut usize, bytes: usize| {
            left.checked_sub(bytes)
                .map(|rest| *left = rest)
                .ok_or_else(|| protocol_violation("its log has no end"))
        };
        loop {
            match self.next().await? {
                Reply::Log { level: Level::Secret, message }
                    if !rights.masks_freely && !is_among(&message, arguments) =>
                {
                    return Err(protocol_violation("it names a secret that the call didn't have"));
                }
                Reply::Log { level, message } => {
                    log.write(level, &message);
                    spend(&mut messages, message.len() + MESSAGE_OVERHEAD)?;
                }
                Reply::Act(act) => {
                    log.record(&act);
                    spend(&mut acts, act.text_bytes() + MESSAGE_OVERHEAD)?;
                }
                Reply::Output(pipe, lines) => {
                    spend(&mut output, lines.len().max(1))?;
                    log.relay(pipe, &lines);
                }
                other => return Ok(other),
            }
        }
    }

    /// Says that the last reply has come.
    pub fn finish(mut self) {
        self.finished = true;
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let sender = self.sender.clone();
        let open = sender.shared.state.lock().exchanges.remove(&sender.id).is_some();
        if open
            && !self.finished
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            runtime.spawn(async move { sender.send(Request::Cancel).await });
        }
    }
}

/// The error for a reply that the exchange did not hope for.
pub fn unwanted(reply: Reply) -> TransportError {
    match reply {
        Reply::Failed { message, hint, denied } => {
            let cause = if denied { Diagnostic::denied(message) } else { Diagnostic::new(message) };
            Diagnostic { hint, ..cause }.into()
        }
        _ => protocol_violation("a reply does not fit its request"),
    }
}

async fn drive(
    link: Link,
    patience_seconds: Option<u32>,
    mut frames: mpsc::Receiver<Vec<u8>>,
    shared: Arc<Shared>,
) {
    let Link { reader, writer, ending } = link;
    let mut reader = Watched::new(reader, patience_seconds, || !shared.state.lock().exchanges.is_empty());
    // A failed write doesn't end the session: replies may still be on their way.
    let writing = async {
        let _ = write_frames(writer, &mut frames).await;
        std::future::pending().await
    };
    let error = tokio::select! {
        error = deliver_replies(&mut reader, &shared) => error,
        never = writing => never,
    };
    let stall = reader.stall();
    drop(reader);
    shared.end(match (stall, error) {
        (Some(stall), _) => stall,
        (_, Some(frame::Error::Closed)) => ending.explain(Stage::Session).await,
        (_, Some(error)) => protocol_violation(error),
        (_, None) => protocol_violation("it keeps sending replies that nobody asked for"),
    });
}

async fn write_frames(writer: Writer, frames: &mut mpsc::Receiver<Vec<u8>>) -> io::Result<()> {
    let mut writer = BufWriter::new(writer);
    while let Some(frame) = frames.recv().await.filter(|frame| *frame != END_OF_INPUT) {
        writer.write_all(&frame).await?;
        if frames.is_empty() {
            writer.flush().await?;
        }
    }
    writer.shutdown().await
}

/// Gives the error that ends it, or none for a flood.
async fn deliver_replies(reader: &mut (impl AsyncRead + Unpin), shared: &Shared) -> Option<frame::Error> {
    let (mut strays, mut latest) = (0, Instant::now());
    while strays < MOST_STRAYS {
        let (id, reply) = match read_reply(reader, frame::MAX_BYTES).await {
            Ok(frame) => frame,
            Err(error) => return Some(error),
        };
        // An exchange that was cancelled still gets the replies that were already sent.
        let exchange = shared.state.lock().exchanges.get(&id).cloned();
        let is_leisurely = std::mem::replace(&mut latest, Instant::now()).elapsed() > HEARTBEAT / 2;
        strays = if exchange.is_some() || is_leisurely { 0 } else { strays + 1 };
        if let Some(exchange) = exchange {
            let _ = exchange.send(reply).await;
        }
    }
    None
}

pub async fn read_reply(
    reader: &mut (impl AsyncRead + Unpin),
    most: usize,
) -> Result<(Id, Reply), frame::Error> {
    let mut header = [0; frame::HEADER_BYTES];
    reader.read_exact(&mut header).await?;
    let length = frame::body_length(header)?;
    if length > most {
        return Err(frame::Error::TooLarge(length, most));
    }
    // The length is only the target's claim, so memory grows with what really comes.
    let mut body = Vec::with_capacity(length.min(2 * CHUNK_BYTES));
    if reader.take(length as u64).read_to_end(&mut body).await? < length {
        return Err(frame::Error::Closed);
    }
    frame::decode(&body)
}
