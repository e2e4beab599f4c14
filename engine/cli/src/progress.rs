//! The line below a long run's output that says how far its task has come.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use drover_plugin::Callback;
use drover_plugin::event::{Event, Status, Task, Timed, Topic, Topics};
use drover_settings::Settings;
use drover_value::Result;
use parking_lot::Mutex;

use crate::terminal::{Terminal, is_watched};

/// A run that is over sooner shows none.
const PATIENCE: Duration = Duration::from_secs(2);
const REFRESH: Duration = Duration::from_millis(250);

/// Hears the events. The line is gone once this is dropped.
pub struct Progress {
    tally: Arc<Mutex<Option<Tally>>>,
    terminal: Arc<Terminal>,
}

#[derive(Default)]
struct Tally {
    /// Those of the batch.
    hosts: usize,
    running: HashMap<Arc<str>, (Arc<Task>, SystemTime)>,
    /// How many hosts have finished each task, by its id.
    done: HashMap<u64, usize>,
    /// A host that goes on to another task has been rescued.
    failed: HashSet<Arc<str>>,
}

impl Progress {
    pub fn show_on(terminal: &Arc<Terminal>, settings: &Settings) -> Option<Box<dyn Callback>> {
        (settings.progress && is_watched()).then_some(())?;
        let progress =
            Self { tally: Arc::new(Mutex::new(Some(Tally::default()))), terminal: terminal.clone() };
        let (tally, terminal) = (progress.tally.clone(), terminal.clone());
        let refresh = move || {
            std::thread::sleep(PATIENCE);
            while tally
                .lock()
                .as_ref()
                .map(|tally| terminal.show_status(tally.line(SystemTime::now())))
                .is_some()
            {
                std::thread::sleep(REFRESH);
            }
        };
        std::thread::Builder::new()
            .name("progress".into())
            .spawn(refresh)
            .ok()
            .map(|_| Box::new(progress) as _)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        *self.tally.lock() = None;
        self.terminal.show_status(None);
    }
}

impl Callback for Progress {
    fn topics(&self) -> Option<Topics> {
        Some([Topic::PlayStart, Topic::HostStart, Topic::HostResult].into_iter().collect())
    }

    fn handle(&mut self, events: &[Arc<Timed>]) -> Result<()> {
        self.tally.lock().iter_mut().for_each(|tally| events.iter().for_each(|timed| tally.count(timed)));
        Ok(())
    }
}

impl Tally {
    fn count(&mut self, Timed { time, event }: &Timed) {
        match event {
            Event::PlayStart(play) => *self = Self { hosts: play.hosts.len(), ..Self::default() },
            Event::HostStart { host, task } => {
                self.failed.remove(host);
                // A handler, or an included task, may come again.
                self.done
                    .entry(task.id)
                    .and_modify(|done| *done %= (self.hosts - self.failed.len().min(self.hosts)).max(1));
                self.running.insert(host.clone(), (task.clone(), *time));
            }
            Event::HostResult(outcome) => {
                self.running.remove(&outcome.host);
                match outcome.status {
                    Status::Failed | Status::Unreachable if !outcome.ignored => {
                        _ = self.failed.insert(outcome.host.clone())
                    }
                    _ => *self.done.entry(outcome.task.id).or_default() += 1,
                }
            }
            _ => {}
        }
    }

    /// None while no host is at work. A pause waits on the operator, and not on a host.
    fn line(&self, now: SystemTime) -> Option<String> {
        let (host, (task, start)) = self.running.iter().min_by_key(|(host, (_, start))| (*start, *host))?;
        let seconds = now.duration_since(*start).unwrap_or_default().as_secs();
        let (done, running, failed) =
            (self.done.get(&task.id).unwrap_or(&0), self.running.len(), self.failed.len());
        (&*task.action != "ansible.builtin.pause").then(|| {
            format!(
                "{done}/{} done, {running} running, {failed} failed; slowest: {host} ({seconds} s) in {}",
                self.hosts, task.name
            )
        })
    }
}
