//! How long each task took.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use drover_output::task;
use drover_sdk::clock::Instant;
use drover_sdk::events::Task;
use serde::Deserialize;

use crate::time;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Descending,
    Ascending,
    None,
}

pub struct Row {
    pub name: String,
    pub path: String,
    pub elapsed: Duration,
}

/// A task lasts until the next one starts. One that starts several times gets the sum.
#[derive(Default)]
pub struct Summary {
    rows: Vec<Row>,
    /// The place in `rows` for each task's id.
    places: BTreeMap<u64, usize>,
    running: Option<(usize, Instant)>,
}

impl Summary {
    pub fn start(&mut self, task: &Task, now: Instant) {
        self.stop(now);
        let place = *self.places.entry(task.id).or_insert_with(|| {
            let (name, path) = (task.name.clone(), task::path(&task.location));
            self.rows.push(Row { name, path, elapsed: Duration::ZERO });
            self.rows.len() - 1
        });
        self.running = Some((place, now));
    }

    pub fn stop(&mut self, now: Instant) {
        if let Some((place, started)) = self.running.take() {
            self.rows[place].elapsed += time::between(started, now);
        }
    }

    pub fn rows(&self, order: Order) -> Vec<&Row> {
        let mut rows = Vec::from_iter(&self.rows);
        match order {
            Order::Descending => rows.sort_by_key(|row| Reverse(row.elapsed)),
            Order::Ascending => rows.sort_by_key(|row| row.elapsed),
            Order::None => {}
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use drover_sdk::events::{Location, TaskKind};

    use super::*;

    fn task(id: u64) -> Task {
        Task {
            id,
            name: format!("task {id}"),
            action: "ansible.builtin.ping".into(),
            written_action: "ping".into(),
            kind: TaskKind::Action,
            handler: false,
            role: None,
            loop_lookup: None,
            check_mode: false,
            location: Location { path: "play.yml".into(), line: 1, column: 1 },
        }
    }

    #[test]
    fn each_turn_of_a_task_adds_to_its_row() {
        let at = |seconds| Instant { seconds, nanoseconds: 0 };
        let mut summary = Summary::default();
        for (id, second) in [(7, 0), (3, 2), (5, 11), (7, 12)] {
            summary.start(&task(id), at(second));
        }
        summary.stop(at(15));
        summary.stop(at(99));
        let rows =
            |order| Vec::from_iter(summary.rows(order).iter().map(|row| (&*row.name, row.elapsed.as_secs())));
        assert_eq!(rows(Order::None), [("task 7", 5), ("task 3", 9), ("task 5", 1)]);
        assert_eq!(rows(Order::Descending), [("task 3", 9), ("task 7", 5), ("task 5", 1)]);
        assert_eq!(rows(Order::Ascending), [("task 5", 1), ("task 7", 5), ("task 3", 9)]);
    }
}
