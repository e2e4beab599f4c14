//! What an installation shows.

use std::io::Read;

use drover_galaxy::Watcher;
use drover_plugin::{Channel, Color, Console};
use drover_settings::Settings;
use drover_value::Diagnostic;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::{Terminal, printable, report};

pub struct Reporter {
    terminal: Terminal,
    shows_progress: bool,
    pub is_verbose: bool,
}

impl Reporter {
    pub fn new(settings: &Settings, is_verbose: bool) -> Self {
        Self {
            terminal: Terminal::new(Some(settings)),
            shows_progress: settings.galaxy.display_progress,
            is_verbose,
        }
    }
}

impl Watcher for Reporter {
    fn say(&self, line: &str) {
        self.terminal.write(Channel::Stdout, &format!("{line}\n"), None);
        self.terminal.flush();
    }

    fn warn(&self, warning: Diagnostic) {
        report(&self.terminal, "WARNING", &warning, Color::BrightMagenta);
    }

    /// The bar is on stderr, and only if that is a terminal.
    fn transfer<'a>(&self, name: &str, length: Option<u64>, body: Box<dyn Read + 'a>) -> Box<dyn Read + 'a> {
        self.say(&format!("Downloading {name}"));
        if !self.shows_progress {
            return body;
        }
        let style = ProgressStyle::with_template("{msg:.40} [{wide_bar}] {bytes}/{total_bytes}")
            .expect("the template is valid");
        let bar = length
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style.progress_chars("=> "));
        let bar = bar.with_message(printable(name.rsplit('/').next().unwrap_or(name)).into_owned());
        Box::new(bar.with_finish(ProgressFinish::AndClear).wrap_read(body))
    }
}
