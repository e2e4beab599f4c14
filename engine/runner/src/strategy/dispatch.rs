//! Runs a task for several hosts on the pool's threads.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use drover_playbook::ActionKind;
use drover_plugin::event::Event;
use parking_lot::Mutex;
use tokio::task::JoinSet;

use crate::Events;
use crate::batch::Member;
use crate::pipeline::{Assignment, Completion, Job};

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
    let mut workers = JoinSet::new();
    for _ in 0..members.len().min(run.settings().forks).min(assignment.throttle.unwrap_or(usize::MAX)) {
        let queue = queue.clone();
        workers.spawn_blocking(move || std::iter::from_fn(|| queue.run_next()).collect::<Vec<_>>());
    }
    let mut completions: Vec<_> = workers.join_all().await.into_iter().flatten().collect();
    completions.sort_unstable_by_key(|(position, _)| *position);
    completions.into_iter().map(|(_, completion)| completion).collect()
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
