//! `awx_display`: the job events of ansible-runner and AWX. Their names and keys are that format's.
//!
//! It displays nothing itself. Each job event is an annotation of what the wrapped callback displays.

mod envelope;
mod playbook;
mod results;

use std::collections::BTreeMap;

use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, RunModes, Topic};
use drover_sdk::{Callback, Map, Result, map};
use serde::Deserialize;

drover_sdk::export! {
    manifest: "plugin.toml",
    callbacks: { "awx_display" => Job },
}

/// `plugin.toml` describes each.
#[derive(Deserialize)]
struct Options {
    job_id: Option<i64>,
    ad_hoc_command_id: Option<String>,
    project_update_id: Option<i64>,
    omit_event_data: bool,
    only_failed_event_data: bool,
    max_event_res: usize,
    display_args_to_stdout: bool,
}

struct Job {
    options: Options,
    /// When the present event happened.
    now: Instant,
    /// What each event says of the playbook, the play and the task that it is in.
    playbook: Map,
    play: Map,
    task: Map,
    /// Each play and task by its id. Plays have odd keys, and tasks even ones.
    known: BTreeMap<u64, playbook::Known>,
    /// When each host started its task.
    starts: BTreeMap<String, Instant>,
}

impl Callback for Job {
    type Options = Options;

    fn start(options: Options, _: RunModes) -> Result<Self> {
        let (playbook, play, task, known, starts) = Default::default();
        Ok(Self { options, now: drover_sdk::clock::now(), playbook, play, task, known, starts })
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
            Other,
        ]
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        self.now = time;
        match event {
            Event::PlaybookStart(path) => self.playbook_start(path),
            Event::PlayStart(play) => self.play_start(&play),
            Event::NoHostsMatched => self.emit("playbook_on_no_hosts_matched", Map::new()),
            Event::NoHostsRemaining => self.emit("playbook_on_no_hosts_remaining", Map::new()),
            Event::TaskStart(start) => self.task_start(&start),
            Event::HostStart(start) => self.host_start(start),
            Event::Retry(retry) => self.retry(retry.outcome),
            Event::AsyncPoll(poll) => self.poll(poll),
            Event::Diff(change) => {
                let data = self.on_host(&change.host, &change.task);
                self.emit("runner_on_file_diff", data.with("diff", change.diff))
            }
            Event::ItemResult(outcome) => self.item_result(outcome),
            Event::HostResult(outcome) => self.host_result(outcome),
            Event::Included(inclusion) => {
                self.emit("playbook_on_include", map! { "included_file" => inclusion.source })
            }
            Event::Notified(notice) => {
                self.emit("playbook_on_notify", map! { "host" => notice.host, "handler" => notice.handler })
            }
            Event::Log(_) => self.emit("verbose", map! { "verbose" => true }),
            Event::Warning(_) => self.emit("warning", map! { "warning" => true }),
            Event::Error(_) => self.emit("error", map! { "error" => true }),
            Event::Stats(stats) => self.stats(stats),
            Event::Other { name, details } if name == "vars-prompt" => self.vars_prompt(&details.into_map()?),
            _ => Ok(()),
        }
    }
}
