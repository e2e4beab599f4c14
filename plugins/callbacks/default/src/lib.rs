//! The default stdout callback. Its lines are ansible-playbook's, because people and scripts read them.

mod banners;
mod jobs;
mod options;
mod recap;
mod results;

use std::collections::BTreeMap;

use drover_output::Screen;
use drover_sdk::clock::Instant;
use drover_sdk::display::{Channel, Color};
use drover_sdk::events::{Difference, Event, Inclusion, Output, RunModes, Topic};
use drover_sdk::{Callback, Result};

use options::Options;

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
    /// Each task's name with its arguments, under `display_args_to_stdout`.
    titles: BTreeMap<u64, String>,
}

impl Callback for Printer {
    type Options = Options;

    fn start(options: Options, modes: RunModes) -> Result<Self> {
        let verbosity = modes.verbosity;
        let screen = Screen::open();
        Ok(Self {
            options,
            verbosity,
            modes,
            screen,
            lockstep: true,
            announced: None,
            titles: BTreeMap::new(),
        })
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        let mut topics = vec![
            PlaybookStart,
            PlayStart,
            NoHostsMatched,
            NoHostsRemaining,
            TaskStart,
            HostStart,
            Retry,
            AsyncPoll,
            Diff,
            ItemResult,
            HostResult,
            Included,
            Notified,
            Log,
            Warning,
            Error,
            Stats,
        ];
        topics.extend(self.modes.live.then_some(Output));
        topics
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::PlaybookStart(path) => self.playbook_start(&path),
            Event::PlayStart(play) => self.play_start(&play),
            Event::NoHostsMatched => self.screen.line("skipping: no hosts matched", Some(Color::Cyan)),
            Event::NoHostsRemaining => self.screen.banner("NO MORE HOSTS LEFT"),
            Event::TaskStart(start) => self.task_start(&start),
            Event::HostStart(start) => self.host_start(&start),
            Event::Output(output) => self.output(&output),
            Event::AsyncPoll(poll) => self.screen.line(&jobs::line(&poll), Some(Color::Gray)),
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
                self.screen.report(Channel::Stderr, "WARNING", &warning, Color::BrightMagenta)
            }
            Event::Error(error) => self.screen.report(Channel::Stderr, "ERROR", &error, Color::Red),
            Event::Stats(stats) => {
                recap::write(&mut self.screen, &stats.hosts);
                if self.options.show_custom_stats {
                    recap::write_custom(&mut self.screen, stats, &self.options.format)?;
                }
                self.mark_dry_run();
            }
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.screen.flush();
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

    fn diff(&mut self, Difference { task, diff, .. }: &Difference) -> Result<()> {
        if let Some(diff) = self.options.diffs.render(diff, &self.options.format, self.screen.width)? {
            self.announce(task);
            diff.show(&mut self.screen);
        }
        Ok(())
    }

    /// The host escapes control characters, so no line can erase the name before it.
    fn output(&mut self, Output { host, task, text, .. }: &Output) {
        self.announce(task);
        text.lines().for_each(|line| self.screen.line(&format!("{host} | {line}"), None));
    }
}
