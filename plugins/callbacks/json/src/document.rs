//! `json`.

use std::collections::BTreeMap;

use drover_output::task;
use drover_sdk::clock::Instant;
use drover_sdk::events::{Event, HostTask, Outcome, RunModes, Stats, Task, TaskKind, Topic};
use drover_sdk::{Callback, Context, Map, Result, Value, display, map};

use crate::objects::{self, Heading};
use crate::options::Options;

pub struct Document {
    options: Options,
    plays: Vec<PlayEntry>,
}

struct PlayEntry {
    heading: Heading,
    /// Without lockstep, each host's turn at a task is an entry of its own.
    lockstep: bool,
    tasks: Vec<TaskEntry>,
    /// The place in `tasks` where each host's next result belongs.
    places: BTreeMap<String, usize>,
}

struct TaskEntry {
    heading: Heading,
    hosts: Map,
}

impl Callback for Document {
    type Options = Options;

    fn start(options: Options, _: RunModes) -> Result<Self> {
        Ok(Self { options, plays: Vec::new() })
    }

    fn topics(&self) -> Vec<Topic> {
        crate::TOPICS.into()
    }

    fn handle(&mut self, event: Event, time: Instant) -> Result<()> {
        match event {
            Event::PlayStart(play) => self.plays.push(PlayEntry {
                heading: Heading::of_play(&play, time),
                lockstep: task::is_in_lockstep(&play),
                tasks: Vec::new(),
                places: BTreeMap::new(),
            }),
            Event::TaskStart(start) => self.play()?.task_start(&start.task, time),
            Event::HostStart(start) => self.play()?.host_start(start, time),
            Event::HostResult(outcome) if !task::is_silent(&outcome) => self.play()?.result(outcome, time),
            Event::Stats(stats) => self.write(stats)?,
            _ => {}
        }
        Ok(())
    }
}

impl Document {
    fn play(&mut self) -> Result<&mut PlayEntry> {
        self.plays.last_mut().context("a task came before any play")
    }

    fn write(&self, stats: Stats) -> Result<()> {
        let plays = self.plays.iter().map(PlayEntry::to_value).collect::<Result<_>>()?;
        let document =
            objects::recap(stats, self.options.show_custom_stats).with("plays", Value::List(plays));
        display::line(&self.options.style().write(&document.into()), None);
        Ok(())
    }
}

impl PlayEntry {
    fn task_start(&mut self, task: &Task, time: Instant) {
        if self.lockstep {
            self.open(task, time);
        }
    }

    fn host_start(&mut self, HostTask { host, task }: HostTask, time: Instant) {
        let place = match self.lockstep {
            true => self.tasks.len().checked_sub(1),
            false => (task.kind != TaskKind::Meta).then(|| self.open(&task, time)),
        };
        match place {
            Some(place) => self.places.insert(host, place),
            None => self.places.remove(&host),
        };
    }

    fn result(&mut self, outcome: Outcome, time: Instant) {
        let place = self.places.remove(&outcome.host).unwrap_or_else(|| self.open(&outcome.task, time));
        let entry = &mut self.tasks[place];
        (entry.heading.end, self.heading.end) = (Some(time), Some(time));
        entry.hosts.insert(outcome.host.clone(), objects::result(outcome));
    }

    fn open(&mut self, task: &Task, time: Instant) -> usize {
        self.tasks.push(TaskEntry { heading: Heading::of_task(task, time), hosts: Map::new() });
        self.tasks.len() - 1
    }

    fn to_value(&self) -> Result<Value> {
        let task = |entry: &TaskEntry| {
            Ok(map! { "task" => entry.heading.to_map()?, "hosts" => entry.hosts.clone() }.into())
        };
        let tasks = self.tasks.iter().map(task).collect::<Result<_>>()?;
        Ok(map! { "play" => self.heading.to_map()?, "tasks" => Value::List(tasks) }.into())
    }
}
