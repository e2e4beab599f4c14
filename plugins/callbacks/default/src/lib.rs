//! The default stdout callback. Its lines are ansible-playbook's, because people and scripts read them.

mod banners;
mod diff;
mod json;
mod options;
mod recap;
mod results;
mod screen;
mod trimming;
mod yaml;

use std::collections::BTreeSet;

use drover_sdk::clock::Instant;
use drover_sdk::display::{self, Channel, Color};
use drover_sdk::events::{Diagnostic, Event, Inclusion, RunModes, Topic};
use drover_sdk::{Callback, Result, log};

use options::Options;
use screen::Screen;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "default" => Printer },
}

struct Printer {
    options: Options,
    verbosity: u8,
    modes: RunModes,
    screen: Screen,
    /// Whether hosts take each task together, so that its banner can come before its results.
    lockstep: bool,
    /// The task whose banner is the latest.
    announced: Option<u64>,
    /// An error that many hosts share is shown once.
    errors: BTreeSet<String>,
}

impl Callback for Printer {
    type Options = Options;

    fn start(options: Options, modes: RunModes) -> Result<Self> {
        let verbosity = modes.verbosity;
        if options.show_custom_stats {
            log::warning("show_custom_stats is not supported: the recap has no custom statistics");
        }
        let screen = Screen::new(display::columns(), display::colored());
        Ok(Self {
            options,
            verbosity,
            modes,
            screen,
            lockstep: true,
            announced: None,
            errors: BTreeSet::new(),
        })
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        vec![
            PlaybookStart,
            PlayStart,
            NoHostsMatched,
            NoHostsRemaining,
            TaskStart,
            HostStart,
            Retry,
            Diff,
            ItemResult,
            HostResult,
            Included,
            Notified,
            Log,
            Warning,
            Error,
            Stats,
        ]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::PlaybookStart(path) => self.playbook_start(&path),
            Event::PlayStart(play) => self.play_start(&play),
            Event::NoHostsMatched => self.screen.line("skipping: no hosts matched", Some(Color::Cyan)),
            Event::NoHostsRemaining => self.screen.banner("NO MORE HOSTS LEFT"),
            Event::TaskStart(start) => self.task_start(&start.task),
            Event::HostStart(start) => self.host_start(&start),
            Event::Retry(retry) => self.retry(retry)?,
            Event::Diff(difference) => self.diff(&difference)?,
            Event::ItemResult(outcome) => self.result(outcome, true)?,
            Event::HostResult(outcome) => self.result(outcome, false)?,
            Event::Included(inclusion) => self.included(&inclusion),
            Event::Notified(notice) if self.verbosity > 1 => {
                let line = format!("NOTIFIED HANDLER {} for {}", notice.handler, notice.host);
                self.screen.line(&line, Some(Color::Blue));
            }
            Event::Log(message) => self.screen.line(&message, Some(Color::Blue)),
            Event::Warning(warning) => {
                self.report(Channel::Stderr, "WARNING", &warning, Color::BrightMagenta)
            }
            Event::Error(error) => self.report(Channel::Stderr, "ERROR", &error, Color::Red),
            Event::Stats(stats) => {
                recap::write(&mut self.screen, &stats.hosts);
                self.mark_dry_run();
            }
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.screen.take().iter().for_each(|span| display::write(span.channel, &span.text, span.color));
        Ok(())
    }
}

impl Printer {
    fn included(&mut self, inclusion: &Inclusion) {
        if !self.options.display_included_hosts {
            return;
        }
        let mut line = format!("included: {} for {}", inclusion.source, inclusion.hosts.join(", "));
        if let Some(label) = inclusion.label.as_ref().filter(|label| label.is_truthy()) {
            line += &format!(" => (item={label})");
        }
        self.screen.line(&line, Some(Color::Cyan));
    }

    fn report(&mut self, channel: Channel, level: &str, diagnostic: &Diagnostic, color: Color) {
        let report = diagnostic.report.trim_end();
        let gap = if report.contains('\n') { "\n\n" } else { "" };
        self.screen.line_on(channel, &format!("[{level}]: {report}{gap}"), Some(color));
    }
}
