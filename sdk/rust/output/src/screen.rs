//! Gathers a batch's output, so that it takes as few calls to the host as its colours allow.

use std::collections::BTreeSet;

use drover_sdk::display::{self, Channel, Color};
use drover_sdk::events::Diagnostic;
use unicode_width::UnicodeWidthStr;

const NARROWEST: usize = 79;

struct Span {
    channel: Channel,
    color: Option<Color>,
    text: String,
}

pub struct Screen {
    pub width: usize,
    colored: bool,
    spans: Vec<Span>,
    errors: BTreeSet<String>,
}

impl Screen {
    /// For the run's terminal.
    pub fn open() -> Self {
        Self::new(display::columns(), display::colored())
    }

    fn new(columns: Option<u32>, colored: bool) -> Self {
        let width = (columns.unwrap_or(0) as usize).saturating_sub(1).max(NARROWEST);
        Self { width, colored, spans: Vec::new(), errors: BTreeSet::new() }
    }

    /// Nothing is shown until this is called.
    pub fn flush(&mut self) {
        self.take().iter().for_each(|span| display::write(span.channel, &span.text, span.color));
    }

    fn take(&mut self) -> Vec<Span> {
        std::mem::take(&mut self.spans)
    }

    pub fn banner(&mut self, title: &str) {
        let stars = "*".repeat(self.width.saturating_sub(title.width()).max(3));
        self.line(&format!("\n{title} {stars}"), None);
    }

    /// A warning or an error, with a blank line after it if it takes several.
    pub fn report(&mut self, channel: Channel, level: &str, diagnostic: &Diagnostic, color: Color) {
        let report = diagnostic.report.trim_end();
        let gap = if report.contains('\n') { "\n\n" } else { "" };
        self.line_on(channel, &format!("[{level}]: {report}{gap}"), Some(color));
    }

    /// The error that a task failed with. One that many hosts share is shown once.
    pub fn task_error(&mut self, channel: Channel, error: &Diagnostic) {
        if self.errors.insert(error.report.clone()) {
            self.report(channel, "ERROR", error, Color::Red);
        }
    }

    pub fn line(&mut self, text: &str, color: Option<Color>) {
        self.line_on(Channel::Stdout, text, color);
    }

    /// Ends the line, unless the text does. No colour runs past a line's end, for the sake of pagers.
    pub fn line_on(&mut self, channel: Channel, text: &str, color: Option<Color>) {
        for line in text.strip_suffix('\n').unwrap_or(text).split('\n') {
            self.write(channel, line, color);
            self.write(channel, "\n", None);
        }
    }

    pub fn write(&mut self, channel: Channel, text: &str, color: Option<Color>) {
        let color = color.filter(|_| self.colored);
        match self.spans.last_mut() {
            Some(last) if (last.channel, last.color) == (channel, color) => last.text += text,
            _ => self.spans.push(Span { channel, color, text: text.to_owned() }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(screen: &mut Screen) -> Vec<String> {
        screen.take().into_iter().map(|span| span.text).collect()
    }

    #[test]
    fn plain_output_is_one_write_for_each_run_of_a_channel() {
        let mut screen = Screen::new(None, false);
        screen.line("ok", Some(Color::Green));
        screen.line("changed", Some(Color::Yellow));
        screen.line_on(Channel::Stderr, "warning", None);
        assert_eq!(texts(&mut screen), ["ok\nchanged\n", "warning\n"]);
    }

    #[test]
    fn colour_stops_before_each_line_end() {
        let mut screen = Screen::new(None, true);
        screen.line("a\nb", Some(Color::Red));
        assert_eq!(texts(&mut screen), ["a", "\n", "b", "\n"]);
    }

    #[test]
    fn a_banner_fills_the_terminal_by_displayed_width() {
        let mut screen = Screen::new(Some(100), false);
        screen.banner("日本");
        assert_eq!(texts(&mut screen), [format!("\n日本 {}\n", "*".repeat(95))]);
    }
}
