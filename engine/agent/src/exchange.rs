//! The two directions of one exchange with the controller.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use drover_grants::{Act, Rights};
use drover_plugin::{Channel, Level, Log, Permit};
use drover_protocol::frame::{self, Id};
use drover_protocol::{CHUNK_BYTES, Reply, Request};
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;

pub struct Input(Receiver<Request>);

#[derive(Clone)]
pub struct Output {
    pub id: Id,
    pipe: Arc<Mutex<File>>,
}

impl Input {
    pub fn new(requests: Receiver<Request>) -> Self {
        Self(requests)
    }

    /// Copies the next stream. One that is cut short is an error, and never passes for a short file.
    pub fn copy_to(&mut self, sink: &mut impl Write) -> io::Result<()> {
        loop {
            match self.0.recv() {
                Ok(Request::Data(chunk)) => sink.write_all(&chunk)?,
                Ok(Request::End) => return Ok(()),
                _ => return Err(io::Error::other("the controller stopped sending")),
            }
        }
    }

    /// For an exchange that expects no more input.
    pub fn is_cancelled(&self) -> bool {
        matches!(self.0.try_recv(), Err(TryRecvError::Disconnected))
    }
}

impl Output {
    pub fn new(id: Id, pipe: &Arc<Mutex<File>>) -> Self {
        Self { id, pipe: Arc::clone(pipe) }
    }

    pub fn send(&self, reply: &Reply) -> Result<(), frame::Error> {
        let frame = frame::encode(self.id, reply)?;
        Ok(self.pipe.lock().write_all(&frame)?)
    }

    /// Adds this agent's cache to what the controller has reserved.
    pub fn permit(&self, mut rights: Arc<Rights>) -> Permit {
        if rights.is_wary() {
            Arc::make_mut(&mut rights).reserved.extend(std::env::current_dir().map(PathBuf::into_os_string));
        }
        Permit { rights, log: Arc::new(self.clone()) }
    }

    /// Sends what one read gives, and says whether there may be more.
    pub fn send_chunk(&self, source: &mut impl Read) -> io::Result<bool> {
        let mut chunk = vec![0; CHUNK_BYTES];
        let count = source.read(&mut chunk)?;
        chunk.truncate(count);
        if count > 0 {
            self.send(&Reply::Data(chunk)).map_err(io::Error::other)?;
        }
        Ok(count > 0)
    }

    /// Sends the last reply. If the pipe has closed, the agent is about to exit anyway.
    pub fn finish(&self, last: Result<Reply>) {
        let failure = |error: Diagnostic| Reply::Failed {
            denied: error.is_denial(),
            message: error.message,
            hint: error.hint,
        };
        if let Err(error @ frame::Error::TooLarge(..)) = self.send(&last.unwrap_or_else(failure)) {
            let error = Diagnostic::new(error).during("the module ran, but its result can't be sent");
            let _ = self.send(&failure(error.hint("write large output to a file, and use 'fetch'")));
        }
    }
}

impl Log for Output {
    fn write(&self, level: Level, message: &str) {
        let _ = self.send(&Reply::Log { level, message: message.to_owned() });
    }

    fn record(&self, act: &Act) {
        let _ = self.send(&Reply::Act(act.clone()));
    }

    fn relay(&self, pipe: Channel, lines: &[u8]) {
        let _ = self.send(&Reply::Output(pipe, lines.to_vec()));
    }
}
