use std::collections::BTreeMap;

use drover_output::{json, task};
use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, Outcome, RunModes, Status, Topic};
use drover_sdk::{Callback, Result, log};
use serde::Deserialize;

use crate::folder::Folder;

#[derive(Deserialize)]
pub struct Options {
    directory: String,
}

pub struct Tree {
    folder: Folder,
    verbosity: u8,
    /// Each result replaces the last, so of those in a batch only a host's latest is written.
    unwritten: BTreeMap<String, Outcome>,
}

impl Callback for Tree {
    type Options = Options;

    fn start(options: Options, modes: RunModes) -> Result<Self> {
        let folder = Folder::create(options.directory)?;
        Ok(Self { folder, verbosity: modes.verbosity, unwritten: BTreeMap::new() })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::HostResult]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        if let Event::HostResult(outcome) = event
            && outcome.status != Status::Skipped
            && !task::is_silent(&outcome)
        {
            self.unwritten.insert(outcome.host.clone(), outcome);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        for (host, outcome) in std::mem::take(&mut self.unwritten) {
            if let Err(error) =
                self.folder.write(&host, json::result(&outcome, self.verbosity, None).as_bytes())
            {
                log::warning(&format!("The tree callback left out a host's result: {error}"));
            }
        }
        Ok(())
    }
}
