use std::sync::Arc;

use drover_plugin::{Channel, LOG_BYTES, Level, Log, MESSAGE_OVERHEAD, is_among};
use drover_value::Result;

use super::Host;
use crate::bindings::wit::log;
use crate::limits;
use crate::world::Interface;

const LONGEST_REASON: usize = 4096;

/// The log of one call.
#[derive(Default)]
pub struct Logger {
    sink: Option<Arc<dyn Log>>,
    written: usize,
    last_words: Option<String>,
    /// What it has printed to stdout and to stderr since each one's last line end.
    unfinished: [Vec<u8>; 2],
    /// The end of what it has printed to stderr.
    complaint: Vec<u8>,
}

impl Logger {
    pub fn new(sink: Arc<dyn Log>) -> Self {
        Self { sink: Some(sink), ..Self::default() }
    }

    /// A warning of the host's own.
    pub fn warn(&self, message: &str) {
        self.write(Level::Warning, message);
    }

    fn write(&self, level: Level, message: &str) {
        if let Some(sink) = &self.sink {
            sink.write(level, message);
        }
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.written += bytes;
        if self.written > LOG_BYTES { Err(limits::too_large("its log", LOG_BYTES)) } else { Ok(()) }
    }

    /// Each line of stdout or stderr is a message.
    pub fn print(&mut self, is_stderr: bool, bytes: &[u8]) -> Result<()> {
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            let unfinished = &self.unfinished[usize::from(is_stderr)];
            self.count(part.len() + if unfinished.is_empty() { MESSAGE_OVERHEAD } else { 0 })?;
            self.unfinished[usize::from(is_stderr)].extend(part);
            if part.ends_with(b"\n") {
                self.finish_line(usize::from(is_stderr));
            }
        }
        if is_stderr {
            self.complaint.extend(bytes);
            self.complaint.drain(..self.complaint.len().saturating_sub(LONGEST_REASON));
        }
        Ok(())
    }

    fn finish_line(&mut self, stream: usize) {
        let line = std::mem::take(&mut self.unfinished[stream]);
        if !line.is_empty() {
            self.write(Level::Info, &String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)));
        }
    }

    /// For when the guest has returned or trapped.
    pub fn finish_lines(&mut self) {
        (0..self.unfinished.len()).for_each(|stream| self.finish_line(stream));
    }

    pub fn reads_clock(&self) {
        self.sink.iter().for_each(|sink| sink.reads_clock());
    }

    pub fn relay(&self, pipe: Channel, lines: &[u8]) {
        self.sink.iter().for_each(|sink| sink.relay(pipe, lines));
    }

    /// Starts afresh, for the next call of the same instance.
    pub fn renew(&mut self) {
        *self = Self { sink: self.sink.take(), ..Self::default() };
    }

    /// The reason that the guest gave for its trap. A language's runtime gives it on stderr.
    pub fn take_last_words(&mut self) -> Option<String> {
        let complaint = || String::from_utf8_lossy(&self.complaint).trim().to_owned();
        self.last_words.take().or_else(|| Some(complaint()).filter(|text| !text.is_empty()))
    }
}

impl log::Host for Host {
    fn write(&mut self, level: log::Level, message: String) -> wasmtime::Result<()> {
        self.permit(Interface::Log)?;
        self.log.count(message.len() + MESSAGE_OVERHEAD)?;
        let level = match level {
            log::Level::Debug => Level::Debug,
            log::Level::Info => Level::Info,
            log::Level::Warning => Level::Warning,
        };
        self.log.write(level, &message);
        Ok(())
    }

    fn announce(&mut self, message: String) -> wasmtime::Result<()> {
        self.permit(Interface::Log)?;
        self.log.count(message.len() + MESSAGE_OVERHEAD)?;
        self.log.write(Level::Announcement, &message);
        Ok(())
    }

    fn hide(&mut self, secret: String) -> wasmtime::Result<bool> {
        self.permit(Interface::Log)?;
        self.log.count(secret.len() + MESSAGE_OVERHEAD)?;
        let is_masked = self
            .arguments
            .as_ref()
            .is_some_and(|arguments| self.gate.rights.masks_freely || is_among(&secret, arguments));
        if is_masked {
            self.log.write(Level::Secret, &secret);
        }
        Ok(is_masked)
    }

    fn crashing(&mut self, mut reason: String) -> wasmtime::Result<()> {
        self.permit(Interface::Log)?;
        reason.truncate(reason.floor_char_boundary(LONGEST_REASON));
        self.log.last_words = Some(reason);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::log::{Host as _, Level};
    use crate::host::testing::host;
    use crate::world::World;

    #[test]
    fn an_endless_log_ends_the_call() {
        let mut host = host(World::Filter);
        let error = (0..1_000_000).find_map(|_| host.write(Level::Debug, String::new()).err()).unwrap();
        assert_eq!(error.to_string(), "its log is over the limit of 16 MiB");
    }
}
