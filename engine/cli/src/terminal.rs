use std::borrow::Cow;
use std::io::{IsTerminal, Write};

use drover_plugin::{Channel, Color, Console};
use drover_settings::Settings;
use drover_value::Diagnostic;
use parking_lot::Mutex;

/// stdout and stderr. What goes to stdout is held until a flush, or until stderr has something.
pub struct Terminal {
    colored: bool,
    held: Mutex<String>,
}

/// For when there is no callback to tell.
pub fn report(console: &dyn Console, level: &str, diagnostic: &Diagnostic, color: Color) {
    console.write(Channel::Stderr, &format!("[{level}]: {diagnostic}\n"), Some(color));
}

impl Terminal {
    /// Without settings, there is no colour.
    pub fn new(settings: Option<&Settings>) -> Self {
        let is_capable =
            || std::io::stdout().is_terminal() && std::env::var_os("TERM").is_some_and(|name| name != "dumb");
        let colored =
            settings.is_some_and(|settings| settings.force_color || !settings.nocolor && is_capable());
        Self { colored, held: Mutex::default() }
    }

    /// Each line is coloured on its own, so that a pager or `grep` keeps the colour.
    fn paint(&self, text: &str, color: Option<Color>, out: &mut String) {
        let text = printable(text);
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
        std::io::stderr().write_all(painted.as_bytes()).unwrap_or_default();
    }

    fn flush(&self) {
        let (mut held, mut stdout) = (self.held.lock(), std::io::stdout().lock());
        stdout.write_all(held.as_bytes()).and_then(|()| stdout.flush()).unwrap_or_default();
        held.clear();
    }

    fn columns(&self) -> Option<u32> {
        rustix::termios::tcgetwinsize(std::io::stdout()).ok().map(|size| size.ws_col.into())
    }

    fn colored(&self) -> bool {
        self.colored
    }
}

/// Text comes from plugins and targets, and a terminal takes control characters for commands.
fn printable(text: &str) -> Cow<'_, str> {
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
