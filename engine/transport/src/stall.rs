//! Notices a connection that has gone quiet, though its agent should be heard from.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use drover_value::Diagnostic;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Instant, Sleep, sleep};

use crate::TransportError;

/// Silence is counted in steps, so that the time for which the controller was suspended is not.
const STEP: Duration = Duration::from_secs(1);

/// A reader whose input ends after too long a silence.
pub struct Watched<R, F> {
    reader: R,
    /// Whether anything is awaited.
    is_waiting: F,
    patience_seconds: Option<u32>,
    silent_seconds: u32,
    step: Pin<Box<Sleep>>,
}

impl<R, F> Watched<R, F> {
    pub fn new(reader: R, patience_seconds: Option<u32>, is_waiting: F) -> Self {
        Self { reader, is_waiting, patience_seconds, silent_seconds: 0, step: Box::pin(sleep(STEP)) }
    }

    pub fn stall(&self) -> Option<TransportError> {
        let seconds = self.patience_seconds.filter(|seconds| self.silent_seconds > *seconds)?;
        let cause = Diagnostic::new(format!(
            "The ssh connection to the host stalled: nothing came for {seconds} seconds"
        ));
        Some(TransportError::Unreachable(
            cause.hint("to wait longer, raise ansible_ssh_timeout or --timeout"),
        ))
    }
}

impl<R: AsyncRead + Unpin, F: Fn() -> bool + Unpin> AsyncRead for Watched<R, F> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let ready @ Poll::Ready(_) = Pin::new(&mut self.reader).poll_read(context, buffer) {
            self.silent_seconds = 0;
            return ready;
        }
        while self.patience_seconds.is_some() && self.step.as_mut().poll(context).is_ready() {
            self.silent_seconds = if (self.is_waiting)() { self.silent_seconds + 1 } else { 0 };
            if self.stall().is_some() {
                return Poll::Ready(Ok(()));
            }
            self.step.as_mut().reset(Instant::now() + STEP);
        }
        Poll::Pending
    }
}
