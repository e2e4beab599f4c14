//! The objects that both formats are made of.

use drover_output::{task, trimming};
use drover_sdk::clock::Instant;
use drover_sdk::events::{HostStats, Location, Outcome, Play, Stats, Status, Task};
use drover_sdk::{Map, Result, map};
use jiff::Timestamp;

/// What says which play or task something is, and when it ran.
#[derive(Clone)]
pub struct Heading {
    id: String,
    name: String,
    path: String,
    start: Instant,
    /// The time of its latest result.
    pub end: Option<Instant>,
}

impl Heading {
    pub fn of_play(play: &Play, start: Instant) -> Self {
        Self::new(uuid(1, play.id), &play.name, &play.location, start)
    }

    pub fn of_task(task: &Task, start: Instant) -> Self {
        Self::new(uuid(2, task.id), &task.name, &task.location, start)
    }

    fn new(id: String, name: &str, location: &Location, start: Instant) -> Self {
        Self { id, name: name.to_owned(), path: task::path(location), start, end: None }
    }

    pub fn to_map(&self) -> Result<Map> {
        let mut duration = map! { "start" => timestamp(self.start)? };
        if let Some(end) = self.end {
            duration.insert("end", timestamp(end)?);
        }
        Ok(map! { "id" => &*self.id, "name" => &*self.name, "path" => &*self.path, "duration" => duration })
    }
}

/// Readers may expect the shape of a UUID. `kind` keeps plays' and tasks' numbers apart.
fn uuid(kind: u8, number: u64) -> String {
    format!("00000000-0000-{kind:04x}-{:04x}-{:012x}", number >> 48, number & 0xffff_ffff_ffff)
}

pub fn timestamp(time: Instant) -> Result<String> {
    Ok(format!("{:.6}", Timestamp::new(time.seconds, time.nanoseconds.cast_signed())?))
}

/// With the flags that events leave out.
pub fn result(Outcome { mut result, task, status, looped, .. }: Outcome) -> Map {
    trimming::for_items(&mut result);
    match status {
        Status::Failed => drop(result.insert("failed", true)),
        Status::Skipped => drop(result.insert("skipped", true)),
        // `no_log` would hide it.
        Status::Unreachable => drop(result.insert("unreachable", true)),
        Status::Ok | Status::Changed => {}
    }
    if matches!(status, Status::Failed | Status::Unreachable) && !looped {
        result.insert("exception", "(traceback unavailable)");
    }
    result.with("action", task.written_action)
}

pub fn recap(stats: Stats, with_custom: bool) -> Map {
    let hosts = Map::from_iter(stats.hosts.iter().map(|host| (&*host.host, counts(host))));
    let (run, by_host) = if with_custom { (stats.custom, stats.custom_by_host) } else { Default::default() };
    map! { "stats" => hosts, "custom_stats" => by_host, "global_custom_stats" => run }
}

fn counts(stats: &HostStats) -> Map {
    map! {
        "ok" => stats.ok,
        "changed" => stats.changed,
        "unreachable" => stats.unreachable,
        "failures" => stats.failed,
        "skipped" => stats.skipped,
        "rescued" => stats.rescued,
        "ignored" => stats.ignored,
    }
}
