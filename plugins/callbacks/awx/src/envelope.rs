//! What every job event has.

use drover_output::json::Style;
use drover_sdk::clock::Instant;
use drover_sdk::{Map, Result, Value, display, map, random, system};
use jiff::Timestamp;

use crate::Job;

const FAILURES: [&str; 3] = ["runner_on_failed", "runner_on_async_failed", "runner_on_item_failed"];

/// The nearest of these that isn't the event itself is its parent.
const ANCESTORS: [&str; 3] = ["task_uuid", "play_uuid", "playbook_uuid"];

impl Job {
    /// `own` is laid over what is known of the playbook, the play and the task.
    pub fn emit(&self, name: &str, own: Map) -> Result<()> {
        let mut data = Map::from_iter(
            [&self.playbook, &self.play, &self.task].into_iter().flat_map(Map::clone).chain(own),
        );
        let uuid = data.get("uuid").cloned().unwrap_or_else(|| fresh_uuid().into());
        data.insert("uuid", uuid.clone());
        let parent = ANCESTORS.iter().filter_map(|key| data.get(key)).find(|other| **other != uuid).cloned();
        let mut event = map! { "event" => name, "uuid" => uuid, "pid" => system::process_id(), "created" => timestamp(self.now)? };
        event.extend(parent.map(|parent| ("parent_uuid", parent)));
        event.extend(self.identifiers());
        display::annotate(&Style::LINE.write(&event.with("event_data", self.allowed(name, data)).into()));
        Ok(())
    }

    fn identifiers(&self) -> impl Iterator<Item = (&'static str, i64)> {
        let ad_hoc = self.options.ad_hoc_command_id.as_ref().and_then(|id| id.parse().ok());
        let all = [
            ("job_id", self.options.job_id),
            ("ad_hoc_command_id", ad_hoc),
            ("project_update_id", self.options.project_update_id),
        ];
        all.into_iter().filter_map(|(key, id)| Some((key, id?)))
    }

    fn allowed(&self, name: &str, data: Map) -> Map {
        if self.options.omit_event_data || self.options.only_failed_event_data && !FAILURES.contains(&name) {
            return Map::new();
        }
        let is_too_long = |result: &Value| result.to_string().chars().count() > self.options.max_event_res;
        if data.get("res").is_some_and(is_too_long) { data.with("res", Map::new()) } else { data }
    }
}

pub fn fresh_uuid() -> String {
    uuid::Builder::from_random_bytes(random::bytes()).into_uuid().to_string()
}

pub fn moment(time: Instant) -> Result<Timestamp> {
    Ok(Timestamp::new(time.seconds, time.nanoseconds.cast_signed())?)
}

pub fn timestamp(time: Instant) -> Result<String> {
    Ok(format!("{:.6}", moment(time)?).replace('Z', "+00:00"))
}
