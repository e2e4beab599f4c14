//! `log_path`: a copy of the output, with the time of each line.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;

/// There is one for the process, since errors that come before and after a run belong in it too.
static LOG: OnceLock<Mutex<LogFile>> = OnceLock::new();

struct LogFile {
    file: File,
    /// What follows the time on each line.
    source: String,
    /// The start of a line that has not ended yet.
    unfinished: String,
}

pub fn open(path: &Path) -> Result<()> {
    let file = File::options().append(true).create(true).open(path).map_err(|error| {
        Diagnostic::new(format!("The log file {} can't be written: {error}", path.display()))
    })?;
    let user = uzers::get_current_username().unwrap_or_default();
    let source = format!("p={} u={} n=ansible", std::process::id(), user.to_string_lossy());
    LOG.get_or_init(|| Mutex::new(LogFile { file, source, unfinished: String::new() }));
    Ok(())
}

/// A full disk must not stop a run halfway, so errors are let go.
pub fn write(text: &str) {
    let Some(mut log) = LOG.get().map(Mutex::lock) else { return };
    log.unfinished += text;
    let Some(end) = log.unfinished.rfind('\n') else { return };
    let lines = String::from_iter(log.unfinished.drain(..=end));
    let level = ["WARNING", "ERROR"]
        .into_iter()
        .find(|level| lines.starts_with(&format!("[{level}]")))
        .unwrap_or("INFO");
    let time = jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now()).strftime("%F %T,%3f");
    let lines = lines.lines().filter(|line| !line.is_empty());
    let entries = String::from_iter(lines.map(|line| format!("{time} {} {level}| {line}\n", log.source)));
    log.file.write_all(entries.as_bytes()).unwrap_or_default();
}
