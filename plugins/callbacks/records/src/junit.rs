//! A run as a test suite.

mod classes;
mod verdict;
mod xml;

use std::collections::BTreeMap;

use drover_files::path;
use drover_output::task;
use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, Inclusion, Outcome, RunModes, Task, TaskStart, Topic};
use drover_sdk::{Callback, Result};
use serde::Deserialize;

use crate::folder::Folder;
use classes::Classes;
use verdict::{Rules, Verdict};

const SETUP: &str = "ansible.builtin.setup";

/// What stands for the host in the case that says what an include brought in.
const INCLUDE: &str = "include";

#[derive(Deserialize)]
pub struct Options {
    output_dir: String,
    include_setup_tasks_in_report: bool,
    hide_task_arguments: bool,
    test_case_prefix: String,
    #[serde(flatten)]
    classes: Classes,
    #[serde(flatten)]
    rules: Rules,
}

struct Case {
    name: String,
    class: String,
    seconds: f64,
    verdict: Verdict,
}

/// A task's cases stay together, however many batches of hosts take it.
struct Group {
    /// The play's name and then the task's.
    title: String,
    started: Instant,
    cases: Vec<Case>,
}

pub struct Junit {
    options: Options,
    folder: Folder,
    verbosity: u8,
    playbook: String,
    play: String,
    groups: Vec<Group>,
    /// The place in `groups` for each task's id.
    places: BTreeMap<u64, usize>,
    /// When each host started the task that it is on.
    host_starts: BTreeMap<String, Instant>,
}

impl Callback for Junit {
    type Options = Options;

    fn start(mut options: Options, modes: RunModes) -> Result<Self> {
        options.classes.anchor()?;
        Ok(Self {
            folder: Folder::create(options.output_dir.clone())?,
            options,
            verbosity: modes.verbosity,
            playbook: String::new(),
            play: String::new(),
            groups: Vec::new(),
            places: BTreeMap::new(),
            host_starts: BTreeMap::new(),
        })
    }

    fn topics(&self) -> Vec<Topic> {
        use Topic::*;
        vec![PlaybookStart, PlayStart, TaskStart, HostStart, HostResult, Included, Stats]
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        match event {
            Event::PlaybookStart(playbook) => self.playbook = stem(&playbook).to_owned(),
            Event::PlayStart(play) => self.play = play.name,
            Event::TaskStart(start) => self.task_start(&start, time),
            Event::HostStart(start) => drop(self.host_starts.insert(start.host, time)),
            Event::HostResult(outcome) if !task::is_silent(&outcome) => self.result(&outcome, time),
            Event::Included(inclusion) => self.included(&inclusion, time),
            Event::Stats(_) => return self.write(time),
            _ => {}
        }
        Ok(())
    }
}

impl Junit {
    fn task_start(&mut self, start: &TaskStart, time: Instant) {
        let name = match self.options.hide_task_arguments {
            true => start.task.name.trim().to_owned(),
            false => task::with_arguments(start),
        };
        let title = format!("{}: {name}", self.play);
        let place = *self.places.entry(start.task.id).or_insert(self.groups.len());
        match self.groups.get_mut(place) {
            Some(group) => (group.title, group.started) = (title, time),
            None => self.groups.push(Group { title, started: time, cases: Vec::new() }),
        }
    }

    fn result(&mut self, outcome: &Outcome, time: Instant) {
        let started = self.host_starts.remove(&outcome.host);
        if self.options.include_setup_tasks_in_report || outcome.task.action != SETUP {
            let verdict = self.options.rules.judge(outcome, self.verbosity);
            self.add(&outcome.task, &outcome.host, verdict, started, time);
        }
    }

    fn included(&mut self, Inclusion { task, source, hosts, .. }: &Inclusion, time: Instant) {
        let output = format!("{source}: [{}]", hosts.join(", "));
        self.add(task, INCLUDE, Verdict::Passed { output }, None, time);
    }

    fn add(&mut self, task: &Task, host: &str, verdict: Verdict, started: Option<Instant>, ended: Instant) {
        if !verdict.is_bad() && !task.name.starts_with(&self.options.test_case_prefix) {
            return;
        }
        if !self.places.contains_key(&task.id) {
            self.task_start(
                &TaskStart { task: task.clone(), arguments: Default::default(), tags: Vec::new() },
                ended,
            );
        }
        let group = &mut self.groups[self.places[&task.id]];
        group.cases.push(Case {
            name: format!("[{host}] {}", group.title),
            class: self.options.classes.of(&task.location),
            seconds: (ended.as_float() - started.unwrap_or(group.started).as_float()).max(0.0),
            verdict,
        });
    }

    fn write(&self, time: Instant) -> Result<()> {
        let cases = Vec::from_iter(self.groups.iter().flat_map(|group| &group.cases));
        let name = format!("{}-{}.{:06}.xml", self.playbook, time.seconds, time.nanoseconds / 1000);
        self.folder.write(&name, &xml::document(&self.playbook, &cases)?)
    }
}

fn stem(playbook: &str) -> &str {
    let name = path::file_name(playbook);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
