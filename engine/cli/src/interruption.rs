//! Ctrl+C and SIGTERM. No program that the run has started on the controller outlives it.

use std::collections::HashMap;

use rustix::process::{Pid, Signal, getpid, kill_process};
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

/// A terminal signals them itself, but `kill` doesn't. They are found through /proc, where there is one.
pub fn end_descendants() {
    let mut children = HashMap::<i32, Vec<i32>>::new();
    for (id, parent) in
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| lineage(&entry))
    {
        children.entry(parent).or_default().push(id);
    }
    let mut waiting = vec![getpid().as_raw_nonzero().get()];
    while let Some(parent) = waiting.pop() {
        let found = children.remove(&parent).unwrap_or_default();
        for id in found.iter().copied().filter_map(Pid::from_raw) {
            // It may have ended, or belong to another user.
            kill_process(id, Signal::TERM).unwrap_or_default();
        }
        waiting.extend(found);
    }
}

/// A process's id and its parent's.
fn lineage(entry: &std::fs::DirEntry) -> Option<(i32, i32)> {
    let id = entry.file_name().to_str()?.parse().ok()?;
    let status = std::fs::read(entry.path().join("stat")).ok()?;
    // The name, in brackets, may hold anything. The state and the parent follow it.
    let rest = str::from_utf8(status.rsplit(|byte| *byte == b')').next()?).ok()?;
    Some((id, rest.split_whitespace().nth(1)?.parse().ok()?))
}
