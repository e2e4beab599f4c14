mod status;

use std::borrow::Cow;
use std::io::{IsTerminal, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use drover_plugin::{Channel, Color, Console};
use drover_settings::Settings;
use drover_value::{Diagnostic, Result};
use parking_lot::Mutex;

use self::status::Status;
use crate::log_file;

/// stdout and stderr. What goes to stdout is held until a flush, or until stderr has something.
pub struct Terminal {
    colored: bool,
    held: Mutex<String>,
    is_annotated: AtomicBool,
    status: Mutex<Status>,
}

/// For when there is no callback to tell.
pub fn report(console: &dyn Console, level: &str, diagnostic: &Diagnostic, color: Color) {
    console.write(Channel::Stderr, &format!("[{level}]: {diagnostic}\n"), Some(color));
}

/// For a command whose output is a document, which must arrive whole or fail.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Diagnostic::new(format!("can't write the output: {error}")))
}

/// Through the pager if there is a terminal and the pager starts.
pub fn page(text: &[u8], pager: &str) -> Result<()> {
    let start = || program(pager).ok()?.stdin(Stdio::piped()).spawn().ok();
    let Some(mut pager) = std::io::stdout().is_terminal().then(start).flatten() else {
        return print(&[text, if text.ends_with(b"\n") { b"" } else { b"\n" }].concat());
    };
    // The reader may quit before the end.
    pager.stdin.take().map(|mut input| input.write_all(text));
    pager.wait().map(drop).map_err(Diagnostic::new)
}

/// A setting such as `EDITOR`, which may have arguments.
pub fn program(setting: &str) -> Result<Command> {
    let words = shlex::split(setting).unwrap_or_default();
    let (name, arguments) =
        words.split_first().ok_or_else(|| Diagnostic::new(format!("{setting:?} is no command")))?;
    let mut command = Command::new(name);
    command.args(arguments);
    Ok(command)
}

fn is_capable() -> bool {
    std::io::stdout().is_terminal() && std::env::var_os("TERM").is_some_and(|name| name != "dumb")
}

/// ansible-runner and CI services give a terminal too, and keep all that is written to it.
pub fn is_watched() -> bool {
    let is_recorded = ["AWX_ISOLATED_DATA_DIR", "CI"].iter().any(|name| std::env::var_os(name).is_some());
    is_capable() && std::io::stderr().is_terminal() && !is_recorded
}

impl Terminal {
    /// Without settings, there is no colour.
    pub fn new(settings: Option<&Settings>) -> Self {
        let colored =
            settings.is_some_and(|settings| settings.force_color || !settings.nocolor && is_capable());
        Self { colored, held: Mutex::default(), is_annotated: false.into(), status: Mutex::default() }
    }

    pub fn show_status(&self, line: Option<String>) {
        let mut status = self.status.lock();
        if status.line != line {
            if line.is_none() {
                status::erase();
            }
            status.line = line;
            status.around(|| self.width(), || {});
        }
    }

    fn width(&self) -> usize {
        self.columns().filter(|columns| *columns > 0).unwrap_or(80) as usize
    }

    /// Each line is coloured on its own, so that a pager or `grep` keeps the colour.
    fn paint(&self, text: &str, color: Option<Color>, out: &mut String) {
        let text = printable(text);
        log_file::write(&text);
        let Some(color) = color.filter(|_| self.colored) else { return out.push_str(&text) };
        for line in text.split_inclusive('\n') {
            let content = line.trim_end_matches('\n');
            out.extend(["\x1b[", code(color), "m", content, "\x1b[0m", &line[content.len()..]]);
        }
    }
}

/// A reader that has gone away, as `head` does, must not stop a run halfway, so errors are let go.
impl Console for Terminal {
    fn write(&self, channel: Channel, text: &str, color: Option<Color>) {
        if channel == Channel::Stdout {
            return self.paint(text, color, &mut self.held.lock());
        }
        self.flush();
        let mut painted = String::new();
        self.paint(text, color, &mut painted);
        self.status
            .lock()
            .around(|| self.width(), || std::io::stderr().write_all(painted.as_bytes()).unwrap_or_default());
    }

    fn flush(&self) {
        let (mut held, mut stdout) = (self.held.lock(), std::io::stdout().lock());
        if !held.is_empty() {
            let write =
                || stdout.write_all(held.as_bytes()).and_then(|()| stdout.flush()).unwrap_or_default();
            self.status.lock().around(|| self.width(), write);
            held.clear();
        }
    }

    fn annotate(&self, text: Option<&str>) {
        // An empty object ends what the last annotation began.
        if self.is_annotated.swap(text.is_some(), Ordering::Relaxed) || text.is_some() {
            conceal(text.unwrap_or("{}"), &mut self.held.lock());
        }
    }

    fn log(&self, line: &str) {
        log_file::write(&format!("{}\n", printable(line)));
    }

    fn columns(&self) -> Option<u32> {
        rustix::termios::tcgetwinsize(std::io::stdout()).ok().map(|size| size.ws_col.into())
    }

    fn colored(&self) -> bool {
        self.colored
    }
}

/// As ansible-runner reads it: in pieces of base64 that the cursor goes back over, and that are then erased.
fn conceal(text: &str, out: &mut String) {
    const ERASE: &str = "\x1b[K";
    const BYTES_IN_A_LINE: usize = 57;
    out.push_str(ERASE);
    for piece in text.as_bytes().chunks(BYTES_IN_A_LINE).map(|piece| STANDARD.encode(piece)) {
        *out += &format!("{piece}\x1b[{}D", piece.len());
    }
    out.push_str(ERASE);
}

/// Text comes from plugins and targets, and a terminal takes control characters for commands.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |letter: char| letter.is_control() && letter != '\n' && letter != '\t';
    let escape = |letter: char| match letter {
        '\r' => "\\r".to_owned(),
        _ if is_command(letter) => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    if text.contains(is_command) { text.chars().map(escape).collect() } else { text.into() }
}

fn code(color: Color) -> &'static str {
    match color {
        Color::Red => "0;31",
        Color::BrightRed => "1;31",
        Color::Green => "0;32",
        Color::Yellow => "0;33",
        Color::Blue => "0;34",
        Color::Magenta => "0;35",
        Color::BrightMagenta => "1;35",
        Color::Cyan => "0;36",
        Color::White => "1;37",
        Color::Gray => "1;30",
    }
}
