//! Runs a task for several hosts on the pool's threads.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use drover_playbook::ActionKind;
use drover_plugin::event::Event;
use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};
use tokio::task::JoinSet;

use crate::Events;
use crate::batch::Member;
use crate::pipeline::{Assignment, Completion, Job};

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

const GLANCE: Duration = Duration::from_millis(10);

/// The completions are in the members' order.
pub(super) async fn dispatch(assignment: &Arc<Assignment>, members: &[Arc<Member>]) -> Vec<Completion> {
    let run = assignment.batch.run();
    // Modules report as they finish. The engine's own actions are quick, so they can wait their turn.
    let in_order = matches!(assignment.task.action.kind, ActionKind::Builtin(_) | ActionKind::Meta(_));
    let queue = Arc::new(Queue {
        assignment: assignment.clone(),
        members: members.to_vec(),
        next: AtomicUsize::new(0),
        turns: in_order.then(Mutex::default),
    });
    let most = members.len().min(run.settings().forks).min(assignment.throttle.unwrap_or(usize::MAX));
    let hire = |workers: &mut JoinSet<_>, count| {
        for _ in 0..count {
            let queue = queue.clone();
            workers.spawn_blocking(move || std::iter::from_fn(|| queue.run_next()).collect::<Vec<_>>());
        }
    };
    // More threads than cores only slow the engine's own actions down, unless those turn out to wait.
    let (mut workers, mut finished) = (JoinSet::new(), Vec::new());
    let first = if assignment.task.action.waits_on_target() { most } else { most.min(*CORES) };
    hire(&mut workers, first);
    if first < most {
        tokio::select! {
            done = workers.join_next() => finished.extend(done.map(|done| done.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())))),
            () = until_idle(first) => hire(&mut workers, most - first),
        }
    }
    finished.extend(workers.join_all().await);
    let mut completions: Vec<_> = finished.into_iter().flatten().collect();
    completions.sort_unstable_by_key(|(position, _)| *position);
    completions.into_iter().map(|(_, completion)| completion).collect()
}

/// Returns once that many threads have used less than half of their time, as when they wait on a lookup.
async fn until_idle(threads: usize) {
    let used = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default();
    loop {
        let before = used();
        tokio::time::sleep(GLANCE).await;
        if used() - before < GLANCE * threads as u32 / 2 {
            return;
        }
    }
}

struct Queue {
    assignment: Arc<Assignment>,
    members: Vec<Arc<Member>>,
    next: AtomicUsize,
    turns: Option<Mutex<Turns>>,
}

impl Queue {
    fn run_next(&self) -> Option<(usize, Completion)> {
        let position = self.next.fetch_add(1, Ordering::Relaxed);
        let host = &self.members.get(position)?.host;
        let events = self.assignment.batch.run().events();
        let emit = |event| match &self.turns {
            Some(turns) => turns.lock().emit(position, event, events),
            None => events.send(event),
        };
        let completion = Job::new(&self.assignment, host, &emit).run();
        if let Some(turns) = &self.turns {
            turns.lock().finish(position, events);
        }
        Some((position, completion))
    }
}

/// Holds a host's events back until the hosts before it have finished.
#[derive(Default)]
struct Turns {
    current: usize,
    /// The events of later hosts, and whether each host has finished.
    waiting: HashMap<usize, (Vec<Event>, bool)>,
}

impl Turns {
    fn emit(&mut self, position: usize, event: Event, events: &Events) {
        if position == self.current {
            events.send(event);
        } else {
            self.waiting.entry(position).or_default().0.push(event);
        }
    }

    fn finish(&mut self, position: usize, events: &Events) {
        self.waiting.entry(position).or_default().1 = true;
        while let Some((held, finished)) = self.waiting.remove(&self.current) {
            held.into_iter().for_each(|event| events.send(event));
            if !finished {
                break;
            }
            self.current += 1;
        }
    }
}
