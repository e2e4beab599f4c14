use std::sync::Arc;

use drover_plugin::{LOG_BYTES, Level, Log, MESSAGE_OVERHEAD};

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

    /// Starts afresh, for the next call of the same instance.
    pub fn renew(&mut self) {
        self.written = 0;
        self.last_words = None;
    }

    /// The reason that the guest gave for its trap.
    pub fn take_last_words(&mut self) -> Option<String> {
        self.last_words.take()
    }
}

impl log::Host for Host {
    fn write(&mut self, level: log::Level, message: String) -> wasmtime::Result<()> {
        self.permit(Interface::Log)?;
        self.log.written += message.len() + MESSAGE_OVERHEAD;
        if self.log.written > LOG_BYTES {
            return Err(limits::too_large("its log", LOG_BYTES).into());
        }
        let level = match level {
            log::Level::Debug => Level::Debug,
            log::Level::Info => Level::Info,
            log::Level::Warning => Level::Warning,
        };
        self.log.write(level, &message);
        Ok(())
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
