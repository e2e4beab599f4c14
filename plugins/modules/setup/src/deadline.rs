//! Runs a program for a limited time, through `timeout`: a module can't end a process itself.

use drover_files::{Ran, Tool};
use drover_sdk::log;

/// How `timeout` ends after sending KILL. It may get the signal too.
const KILLED: [i32; 3] = [124, 137, -9];

pub struct TimedOut;

/// `None` if the program can't start.
pub fn run(program: &str, arguments: &[&str], seconds: Option<f64>) -> Result<Option<Ran>, TimedOut> {
    let limited = seconds.and_then(|seconds| {
        let timeout = Tool::find("timeout");
        if timeout.is_none() {
            log::warning("The target has no `timeout` program, so facts are gathered without a time limit.");
        }
        Some(timeout?.with(["-s", "KILL", &seconds.to_string(), program]))
    });
    let is_limited = limited.is_some();
    match limited.or_else(|| Tool::find(program)).and_then(|tool| tool.with(arguments).run().ok()) {
        Some(ran) if is_limited && KILLED.contains(&ran.status) => Err(TimedOut),
        ran => Ok(ran),
    }
}
