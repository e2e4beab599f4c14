//! `profile_tasks`.

use drover_output::Screen;
use drover_sdk::clock::{self, Instant};
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::{Callback, Result, error};
use serde::Deserialize;

use crate::summary::{Order, Summary};
use crate::time;

/// The columns at the end of a summary's row that hold the seconds.
const SECONDS_WIDTH: usize = 9;

#[derive(Deserialize)]
pub struct Options {
    output_limit: String,
    sort_order: Order,
    summary_only: bool,
    datetime_format: String,
}

pub struct Profile {
    options: Options,
    most_rows: usize,
    shows_paths: bool,
    screen: Screen,
    summary: Summary,
    started: Option<Instant>,
    /// The time on the latest line that showed one.
    last_shown: Option<Instant>,
}

impl Callback for Profile {
    type Options = Options;

    fn start(options: Options, modes: RunModes) -> Result<Self> {
        let most_rows = match options.output_limit.trim() {
            "all" => usize::MAX,
            limit => {
                limit.parse().map_err(|_| error!("output_limit must be a number or 'all', not {limit:?}"))?
            }
        };
        // A bad format is refused now, and not at every task.
        options.local_time(Instant { seconds: 0, nanoseconds: 0 })?;
        Ok(Self {
            options,
            most_rows,
            shows_paths: modes.verbosity > 1,
            screen: Screen::open(),
            summary: Summary::default(),
            started: None,
            last_shown: None,
        })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::PlaybookStart, Topic::TaskStart, Topic::Stats]
    }

    fn handle(&mut self, event: Event, now: Instant) -> Result<()> {
        let started = *self.started.get_or_insert(now);
        match event {
            Event::TaskStart(start) => {
                self.summary.start(&start.task, now);
                if !self.options.summary_only {
                    self.show_time(started, now)?;
                }
            }
            Event::Stats(_) => {
                self.summary.stop(now);
                self.screen.banner("TASKS RECAP");
                self.show_time(started, now)?;
                self.show_summary();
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

impl Options {
    fn local_time(&self, now: Instant) -> Result<String> {
        time::local(now, &clock::local_zone(now), &self.datetime_format)
    }
}

impl Profile {
    fn show_time(&mut self, started: Instant, now: Instant) -> Result<()> {
        let previous = self.last_shown.replace(now).unwrap_or(started);
        let [lap, total] = [previous, started].map(|since| time::stopwatch(time::between(since, now)));
        let text = format!("{} ({lap})       {total} ", self.options.local_time(now)?);
        let stars = "*".repeat(self.screen.width.saturating_sub(text.chars().count()).max(3));
        self.screen.line(&format!("{text}{stars} "), None);
        Ok(())
    }

    fn show_summary(&mut self) {
        let width = self.screen.width;
        self.screen.line(&("=".repeat(width) + " "), None);
        for row in self.summary.rows(self.options.sort_order).into_iter().take(self.most_rows) {
            let (name, seconds) = (format!("{} ", row.name), format!(" {:.2}s", row.elapsed.as_secs_f64()));
            self.screen.line(&format!("{name:-<0$}{seconds:->SECONDS_WIDTH$}", width - SECONDS_WIDTH), None);
            if self.shows_paths && !row.path.is_empty() {
                self.screen.line(&format!("{:-<width$}", format!("{} ", row.path)), None);
            }
        }
    }
}
