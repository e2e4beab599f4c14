//! What the engine offers a plugin. Each trait serves the WIT interface of the same purpose, which
//! has the details.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use drover_grants::Act;
use drover_value::{Fault, Map, Result, Value};
use serde::{Deserialize, Serialize};

/// How much one call may log. The sandbox holds a plugin to it, and the controller an agent.
pub const LOG_BYTES: usize = 16 << 20;
/// What a message counts for besides its text, so that empty ones add up too.
pub const MESSAGE_OVERHEAD: usize = 64;

pub trait Log: Send + Sync {
    fn write(&self, level: Level, message: &str);

    /// Called once for each distinct act of a call that is denied, or whose rights are audited.
    fn record(&self, act: &Act);

    /// Hears that the call's outcome may depend on when it was made.
    fn reads_clock(&self) {}

    /// Lines from a program that is still running.
    fn relay(&self, _pipe: Channel, _lines: &[u8]) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Debug,
    Info,
    Warning,
    /// Shown at any verbosity.
    Announcement,
    /// Never shown: the message is to be masked from now on.
    Secret,
}

/// Whether the text is one of a value's scalars, or an item or line of one. With masks of its own
/// choosing, a plugin could blank the audit log.
pub fn is_among(text: &str, value: &Value) -> bool {
    match value {
        Value::Map(map) => map.values().any(|inner| is_among(text, inner)),
        Value::List(items) => items.iter().any(|inner| is_among(text, inner)),
        scalar => {
            let whole = scalar.to_string();
            whole == text || whole.split([',', '\n']).any(|part| part == text)
        }
    }
}

/// Serves `vars` and `project`.
pub trait Project: Send + Sync {
    /// Templated. What can't be worked out is a [`Value::Fault`].
    fn variable(&self, name: &str) -> Option<Value>;

    fn variable_names(&self) -> Vec<String>;

    fn base_directory(&self) -> PathBuf;

    /// As it is written. `None` outside a task.
    fn task_action(&self) -> Option<String>;

    /// The error is every path that was tried.
    fn find_file(&self, folder: &str, name: &Path) -> Result<PathBuf, Vec<PathBuf>>;

    /// The sandbox has read the file, within the plugin's rights, and says whether it could write there.
    fn decrypt(&self, path: &Path, contents: Vec<u8>, could_write: bool) -> Result<Vec<u8>>;

    /// `could_write` says whether the plugin's rights let it change the file.
    fn render_file(
        &self,
        path: &Path,
        contents: Vec<u8>,
        options: RenderOptions,
        could_write: bool,
    ) -> Result<Value, Fault>;

    fn match_hosts(&self, pattern: &str) -> Result<Vec<Arc<str>>>;

    fn setting(&self, name: &str) -> Result<Option<Value>>;
}

#[derive(Clone, Debug)]
pub struct RenderOptions {
    pub variables: Map,
    pub trim_blocks: bool,
    pub lstrip_blocks: bool,
    pub newline: Newline,
    pub block: Option<Delimiters>,
    pub variable: Option<Delimiters>,
    pub comment: Option<Delimiters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Newline {
    Lf,
    Cr,
    CrLf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delimiters {
    pub start: String,
    pub end: String,
}

pub trait Target: Send + Sync {
    fn run_module(&self, name: &str, arguments: Map, attachments: Vec<Attachment>) -> Result<Map>;

    /// The same, from a controller half that will ask for nothing more.
    fn finish_with(&self, name: &str, arguments: Map, attachments: Vec<Attachment>) -> Result<Map> {
        self.run_module(name, arguments, attachments)
    }

    fn try_module(&self, name: &str, arguments: Map, patience: Duration) -> Result<Attempt>;

    fn is_local(&self) -> bool;

    fn receive(&self, source: &Path, destination: &Path) -> Result<()>;

    fn reconnect(&self);
}

#[derive(Debug)]
pub enum Attempt {
    Ran(Map),
    Unreachable(String),
}

#[derive(Debug)]
pub struct Attachment {
    pub name: String,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

/// Serves `display`.
pub trait Console: Send + Sync {
    /// May buffer until [`flush`](Self::flush).
    fn write(&self, channel: Channel, text: &str, color: Option<Color>);

    fn flush(&self);

    /// A line for the log file alone.
    fn log(&self, _line: &str) {}

    /// Attaches text to all that is written until the next call. A terminal doesn't show it.
    fn annotate(&self, _text: Option<&str>) {}

    fn columns(&self) -> Option<u32>;

    fn colored(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    Red,
    BrightRed,
    Green,
    Yellow,
    Blue,
    Magenta,
    BrightMagenta,
    Cyan,
    White,
    Gray,
}
