#[macro_use] // For `export!` and `bail!`, and so that `println!` writes to the log.
extern crate drover_sdk;

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Status, Topic};
use drover_sdk::{Callback, Result, display};
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    label: String,
}

struct Counter {
    label: String,
    changes: usize,
}

impl Callback for Counter {
    type Options = Options;

    fn start(options: Options, _modes: RunModes) -> Result<Self> {
        Ok(Self { label: options.label, changes: 0 })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::HostResult, Topic::Stats]
    }

    fn handle(&mut self, event: Event, _time: Instant) -> Result<()> {
        match event {
            Event::HostResult(outcome) if outcome.status == Status::Changed => self.changes += 1,
            Event::Stats(_) => display::line(&format!("{}: {}", self.label, self.changes), None),
            _ => {}
        }
        Ok(())
    }
}

export! {
    manifest: "plugin.toml",
    callbacks: { "my_plugin" => Counter },
}
