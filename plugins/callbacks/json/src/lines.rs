//! `jsonl`. Its events have the names of the methods that Ansible calls on a callback.

use std::collections::BTreeMap;

use drover_output::json::Style;
use drover_output::{Screen, task};
use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, HostTask, Outcome, Play, RunModes, Status, Task, TaskKind, Topic};
use drover_sdk::{Callback, Map, Result, Value, map};

use crate::objects::{self, Heading};
use crate::options::Options;

pub struct Lines {
    options: Options,
    screen: Screen,
    /// When the latest task started, if hosts take it together.
    shared_start: Option<Instant>,
    lockstep: bool,
    /// When the task that each host is on started.
    starts: BTreeMap<String, Instant>,
}

impl Callback for Lines {
    type Options = Options;

    fn start(options: Options, _: RunModes) -> Result<Self> {
        Ok(Self {
            options,
            screen: Screen::open(),
            shared_start: None,
            lockstep: true,
            starts: BTreeMap::new(),
        })
    }

    fn topics(&self) -> Vec<Topic> {
        crate::TOPICS.into()
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        match event {
            Event::PlayStart(play) => self.play_start(&play, time),
            Event::TaskStart(start) if self.lockstep => self.task_start(&start.task, time),
            Event::HostStart(start) => self.host_start(start, time),
            Event::HostResult(outcome) if !task::is_silent(&outcome) => self.result(outcome, time),
            Event::Stats(stats) => self.write(
                "v2_playbook_on_stats",
                objects::recap(stats, self.options.show_custom_stats),
                time,
            ),
            _ => Ok(()),
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.screen.flush();
        Ok(())
    }
}

impl Lines {
    fn play_start(&mut self, play: &Play, time: Instant) -> Result<()> {
        (self.lockstep, self.shared_start) = (task::is_in_lockstep(play), None);
        let object =
            map! { "play" => Heading::of_play(play, time).to_map()?, "tasks" => Value::List(Vec::new()) };
        self.write("v2_playbook_on_play_start", object, time)
    }

    fn task_start(&mut self, task: &Task, time: Instant) -> Result<()> {
        self.shared_start = Some(time);
        let name =
            if task.handler { "v2_playbook_on_handler_task_start" } else { "v2_playbook_on_task_start" };
        self.write_task(name, &Heading::of_task(task, time), Map::new(), time)
    }

    fn host_start(&mut self, HostTask { host, task }: HostTask, time: Instant) -> Result<()> {
        self.starts.insert(host, self.shared_start.unwrap_or(time));
        if self.lockstep || task.kind == TaskKind::Meta {
            return Ok(());
        }
        self.write_task("v2_runner_on_start", &Heading::of_task(&task, time), Map::new(), time)
    }

    fn result(&mut self, outcome: Outcome, time: Instant) -> Result<()> {
        let name = match outcome.status {
            Status::Ok | Status::Changed => "v2_runner_on_ok",
            Status::Skipped => "v2_runner_on_skipped",
            Status::Failed => "v2_runner_on_failed",
            Status::Unreachable => "v2_runner_on_unreachable",
        };
        let mut heading = Heading::of_task(&outcome.task, self.starts.remove(&outcome.host).unwrap_or(time));
        heading.end = Some(time);
        self.write_task(name, &heading, map! { outcome.host.clone() => objects::result(outcome) }, time)
    }

    fn write_task(&mut self, name: &str, heading: &Heading, hosts: Map, time: Instant) -> Result<()> {
        self.write(name, map! { "task" => heading.to_map()?, "hosts" => hosts }, time)
    }

    fn write(&mut self, name: &str, object: Map, time: Instant) -> Result<()> {
        let object = object.with("_event", name).with("_timestamp", objects::timestamp(time)?);
        self.screen.line(&Style { spaced: false, ..self.options.style() }.write(&object.into()), None);
        Ok(())
    }
}
