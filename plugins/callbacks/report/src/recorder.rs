//! Builds a [`Run`] from events, in constant time for each.

use std::collections::HashMap;

use drover_sdk::clock::Instant;
use drover_sdk::events::{self, Event, Location, Outcome, RunModes};

use crate::diff;
use crate::run::{Counts, Denial, Details, Notification, Part, Problem, Run, Status, Step, Task};
use crate::texts::Texts;

/// For the items, retries and diffs of one step.
const PART_BYTES: usize = 256 << 10;
const PART_BYTES_FOR_FAILURES: usize = 512 << 10;

#[derive(Default)]
pub struct Recorder {
    pub run: Run,
    began: Option<Instant>,
    play: String,
    hosts: HashMap<String, usize>,
    /// By id and name, since a name that is a template can differ between hosts.
    tasks: HashMap<(u64, String), usize>,
    /// Each host's last step.
    latest: HashMap<usize, usize>,
    /// Denials whose step has yet to start, by host and task.
    early_denials: HashMap<(usize, usize), Vec<usize>>,
}

impl Recorder {
    pub fn new(modes: RunModes) -> Self {
        let run = Run { check_mode: modes.check_mode, diff_mode: modes.diff_mode, ..Run::default() };
        Self { run, ..Self::default() }
    }

    pub fn record(&mut self, event: Event, time: Instant) {
        self.advance(time);
        match event {
            Event::PlaybookStart(path) => {
                self.run.playbooks.push(path);
                // A recap counts all the playbooks so far, so the last one is now out of date.
                self.run.recap = None;
            }
            Event::PlayStart(play) => self.play = play.name,
            Event::HostStart(start) => _ = self.step(&start.host, &start.task),
            Event::Retry(retry) => {
                let step = self.step(&retry.outcome.host, &retry.outcome.task);
                self.add_part(step, false, |texts| Part::Retry {
                    left: retry.retries_left,
                    details: Details::new(&retry.outcome, texts),
                });
            }
            Event::Diff(difference) => {
                let step = self.step(&difference.host, &difference.task);
                for text in diff::unified(&difference.diff) {
                    self.add_part(step, false, |texts| Part::Diff { text: texts.add_diff(&text) });
                }
            }
            Event::ItemResult(outcome) => self.item(&outcome),
            Event::HostResult(outcome) => self.finish(&outcome),
            Event::Included(inclusion) => self.included(&inclusion),
            Event::Notified(notice) => {
                let (host, handler) = (self.host(&notice.host), self.run.texts.add(&notice.handler));
                self.run.notifications.push(Notification { host, handler });
            }
            Event::Denial(_) | Event::Warning(_) if !self.run.texts.has_room(true) => self.run.omitted += 1,
            Event::Denial(denial) => self.denial(&denial),
            Event::Warning(warning) => self.run.warnings.push(Problem::new(&warning, &mut self.run.texts)),
            Event::Error(error) => self.run.errors.push(Problem::new(&error, &mut self.run.texts)),
            Event::Stats(stats) => {
                let recap = stats.hosts.iter().map(|stats| Counts::new(self.host(&stats.host), stats));
                self.run.recap = Some(recap.collect());
            }
            Event::RunEnd(code) => self.end(code),
            _ => {}
        }
    }

    /// Makes the run's duration the time of this event. It never goes back, though the clock may.
    fn advance(&mut self, time: Instant) {
        let began = *self.began.get_or_insert(time);
        let microseconds =
            |time: Instant| i128::from(time.seconds) * 1_000_000 + i128::from(time.nanoseconds / 1000);
        let elapsed = u64::try_from(microseconds(time) - microseconds(began)).unwrap_or(0);
        self.run.began = began.as_float();
        self.run.duration = self.run.duration.max(elapsed);
    }

    fn host(&mut self, name: &str) -> usize {
        *self.hosts.entry(name.into()).or_insert_with(|| {
            self.run.hosts.push(name.into());
            self.run.hosts.len() - 1
        })
    }

    fn task(&mut self, task: &events::Task) -> usize {
        *self.tasks.entry((task.id, task.name.clone())).or_insert_with(|| {
            let texts = [&task.name, &task.action, &self.play, &place(&task.location)];
            let [name, action, play, place] = texts.map(|text| self.run.texts.add(text));
            self.run.tasks.push(Task {
                name,
                action,
                play,
                place,
                handler: task.handler,
                check_mode: task.check_mode,
            });
            self.run.tasks.len() - 1
        })
    }

    /// The host's last step, if it is of this task.
    fn latest_step(&self, host: usize, task: usize) -> Option<usize> {
        self.latest.get(&host).copied().filter(|&step| self.run.steps[step].task == task)
    }

    fn running_step(&self, host: usize, task: usize) -> Option<usize> {
        self.latest_step(host, task).filter(|&step| self.run.steps[step].details.status == Status::Unfinished)
    }

    /// The step that is running, or else a new one. An include that can't be read fails without a start.
    fn step(&mut self, host: &str, task: &events::Task) -> usize {
        let (host, task) = (self.host(host), self.task(task));
        self.running_step(host, task).unwrap_or_else(|| {
            let step = self.run.steps.len();
            self.run.steps.push(Step { host, task, start: self.run.duration, ..Step::default() });
            self.latest.insert(host, step);
            for denial in self.early_denials.remove(&(host, task)).unwrap_or_default() {
                self.run.denials[denial].step = Some(step);
            }
            step
        })
    }

    fn add_part(&mut self, step: usize, is_failure: bool, make: impl FnOnce(&mut Texts) -> Part) {
        let (step, texts) = (&mut self.run.steps[step], &mut self.run.texts);
        let cap = if is_failure { PART_BYTES_FOR_FAILURES } else { PART_BYTES };
        if step.weight < cap && texts.has_room(is_failure) {
            let (part, weight) = texts.weigh(make);
            step.parts.push(part);
            step.weight += weight;
        } else {
            step.omitted_parts += 1;
        }
    }

    fn item(&mut self, outcome: &Outcome) {
        let step = self.step(&outcome.host, &outcome.task);
        self.add_part(step, Status::of(outcome).is_failure(), |texts| Part::Item {
            label: texts.add(&outcome.label.as_ref().map(ToString::to_string).unwrap_or_default()),
            details: Details::new(outcome, texts),
        });
    }

    fn finish(&mut self, outcome: &Outcome) {
        let step = self.step(&outcome.host, &outcome.task);
        let step = &mut self.run.steps[step];
        step.end = self.run.duration;
        step.details = Details::new(outcome, &mut self.run.texts);
    }

    fn included(&mut self, inclusion: &events::Inclusion) {
        let task = self.task(&inclusion.task);
        for host in &inclusion.hosts {
            let host = self.host(host);
            if let Some(step) = self.latest_step(host, task) {
                self.add_part(step, false, |texts| Part::Inclusion { source: texts.add(&inclusion.source) });
            }
        }
    }

    fn denial(&mut self, denial: &events::Denial) {
        let host = denial.host.as_ref().map(|host| self.host(host));
        let task = denial.task.as_ref().map(|task| self.task(task));
        let step = host.zip(task).and_then(|(host, task)| self.running_step(host, task));
        if let (Some(key), None) = (host.zip(task), step) {
            self.early_denials.entry(key).or_default().push(self.run.denials.len());
        }
        let texts = [&denial.plugin, &denial.action, &denial.subject];
        let [plugin, action, subject] = texts.map(|text| self.run.texts.add(text));
        self.run.denials.push(Denial { host, task, step, plugin, action, subject });
    }

    fn end(&mut self, code: u8) {
        self.run.exit_code = Some(code);
        for step in self.run.steps.iter_mut().filter(|step| step.details.status == Status::Unfinished) {
            step.end = self.run.duration;
        }
    }
}

fn place(location: &Location) -> String {
    match location.line {
        0 => location.path.clone(),
        line => format!("{}:{line}", location.path),
    }
}
