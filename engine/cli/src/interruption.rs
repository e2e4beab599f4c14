//! Ctrl+C and SIGTERM. No program that the run has started on the controller outlives it.

use rustix::process::{Signal, getpid, kill_process};
use tokio::signal::unix::{SignalKind, signal};

/// The future is ready once a signal to stop has come.
pub fn watch() -> std::io::Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// A terminal signals them itself, but `kill` doesn't.
pub fn end_descendants() {
    for id in drover_sandbox::with_descendants(&[getpid()]).into_iter().skip(1) {
        // It may have ended, or belong to another user.
        kill_process(id, Signal::TERM).unwrap_or_default();
    }
}
