//! A callback that keeps a line for each event, and writes them to a file as the run ends.

use std::time::Duration;

use drover_sdk::clock::{self, Instant};
use drover_sdk::events::{Event, Outcome, RunModes, Topic};
use drover_sdk::fs::{self, Links};
use drover_sdk::{Callback, Result, bail, log};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Journal {
    folder: String,
    waits: bool,
    naps: bool,
    #[serde(skip)]
    lines: String,
    #[serde(skip)]
    latest: (i64, u32),
}

impl Callback for Journal {
    type Options = Self;

    fn start(journal: Self, _: RunModes) -> Result<Self> {
        Ok(journal)
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        let starts = [PlaybookStart, PlayStart, NoHostsMatched, NoHostsRemaining, TaskStart, HostStart];
        let results = [Output, Retry, Diff, ItemResult, HostResult, Included, Notified];
        [&starts[..], &results, &[Denial, Log, Warning, Error, Stats, RunEnd]].concat()
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        while self.waits && fs::find(&format!("{}/gate", self.folder), Links::Follow)?.is_none() {
            clock::sleep(Duration::from_millis(10));
        }
        self.waits = false;
        if self.naps {
            clock::sleep(Duration::from_millis(20));
        }
        if std::mem::replace(&mut self.latest, (time.seconds, time.nanoseconds)) > self.latest {
            bail!("time went back");
        }
        self.lines += &format!("{}\n", line(&event));
        match event {
            Event::Output(_) => fs::write(&format!("{}/heard", self.folder), b"", 0o600)?,
            Event::RunEnd(_) => {
                fs::replace(&format!("{}/journal", self.folder), self.lines.as_bytes(), 0o600)?;
                log::warning("the journal is written");
            }
            _ => {}
        }
        Ok(())
    }
}

fn line(event: &Event) -> String {
    let status = |outcome: &Outcome| format!("{:?} {}", outcome.status, outcome.host);
    match event {
        Event::PlaybookStart(path) => format!("playbook {path}"),
        Event::PlayStart(play) => format!("play {} {:?} {:?}", play.name, play.patterns, play.hosts),
        Event::TaskStart(start) => {
            let (task, arguments) = (&start.task, drover_sdk::Value::from(start.arguments.clone()));
            let lead = if task.handler { "handler" } else { "task" };
            format!(
                "{lead} {} {:?} {} {arguments} {:?}",
                task.name, task.kind, task.written_action, start.tags
            )
        }
        Event::HostStart(start) => format!("start {}", start.host),
        Event::Output(output) => format!("output {} {:?} {:?}", output.host, output.pipe, output.text),
        Event::Retry(retry) => format!("retry {}", retry.retries_left),
        Event::Diff(difference) => format!("diff {}", difference.host),
        Event::ItemResult(outcome) => format!("item {}", outcome.label.clone().unwrap_or_default()),
        Event::HostResult(outcome) => format!("result {}", status(outcome)),
        Event::Included(inclusion) => format!("included {:?}", inclusion.hosts),
        Event::Notified(notice) => format!("notified {}", notice.handler),
        Event::Denial(denial) => {
            let task = denial.task.as_ref().map(|task| &task.name);
            format!(
                "denial {:?} {task:?} {} {} {}",
                denial.host, denial.plugin, denial.action, denial.subject
            )
        }
        Event::Warning(warning) => format!("warning {}", warning.message),
        Event::Stats(stats) => format!("stats {}", stats.hosts.len()),
        other => format!("{other:?}"),
    }
}
