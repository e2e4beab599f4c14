//! The `report` callback: it records a run, and at its end writes one HTML page that shows it.

mod details;
mod diff;
mod page;
mod recorder;
mod run;
mod texts;

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::{Callback, Context, Result, fs};
use serde::Deserialize;

use recorder::Recorder;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "report" => Report },
}

/// Results can be private.
const MODE: u32 = 0o600;

#[derive(Deserialize)]
struct Options {
    path: String,
}

struct Report {
    path: String,
    recorder: Recorder,
}

impl Callback for Report {
    type Options = Options;

    fn start(Options { path }: Options, modes: RunModes) -> Result<Self> {
        Ok(Self { path, recorder: Recorder::new(modes) })
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        vec![
            PlaybookStart,
            PlayStart,
            HostStart,
            Retry,
            Diff,
            ItemResult,
            HostResult,
            Included,
            Notified,
            Denial,
            Warning,
            Error,
            Stats,
            RunEnd,
        ]
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        // A run that is killed must not leave an earlier run's page to pass for its own.
        let is_due = match event {
            Event::PlaybookStart(_) => self.recorder.run.playbooks.is_empty(),
            Event::RunEnd(_) => true,
            _ => false,
        };
        self.recorder.record(event, time);
        if is_due {
            let page = page::render(&self.recorder.run)?;
            fs::replace(&self.path, &page, MODE).context("can't write the report")?;
        }
        Ok(())
    }
}
