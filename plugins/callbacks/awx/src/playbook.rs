//! The events of playbooks, plays and tasks.

use drover_output::task;
use drover_sdk::events::{HostStats, Play, Stats, Task, TaskStart};
use drover_sdk::{Map, Result, Value, map};

use crate::Job;
use crate::envelope::fresh_uuid;

/// A play or a task that has started, perhaps more than once.
pub struct Known {
    uuid: String,
    starts: u32,
    arguments: String,
}

impl Known {
    /// Each event needs an id of its own, so later starts have their number in it.
    fn start(&mut self) -> String {
        self.starts += 1;
        if self.starts == 1 { self.uuid.clone() } else { format!("{}_{}", self.uuid, self.starts) }
    }
}

impl Job {
    fn known(&mut self, key: u64) -> &mut Known {
        self.known.entry(key).or_insert_with(|| Known {
            uuid: fresh_uuid(),
            starts: 0,
            arguments: String::new(),
        })
    }

    fn is_ad_hoc(&self) -> bool {
        self.options.ad_hoc_command_id.is_some()
    }

    pub fn playbook_start(&mut self, path: String) -> Result<()> {
        let uuid = self.playbook.get("playbook_uuid").cloned().unwrap_or_else(|| fresh_uuid().into());
        self.playbook = map! { "playbook" => path, "playbook_uuid" => uuid.clone() };
        (self.play, self.task) = Default::default();
        self.emit("playbook_on_start", map! { "uuid" => uuid })
    }

    pub fn vars_prompt(&self, question: &Map) -> Result<()> {
        let option = |name: &str| question.get(name).cloned().unwrap_or_default();
        let others =
            ["prompt", "encrypt", "salt_size", "salt", "default", "unsafe"].map(|name| (name, option(name)));
        let data = Map::from_iter(others)
            .with("varname", option("name"))
            .with("private", question.get("private").is_none_or(Value::is_truthy))
            .with("confirm", question.is_set("confirm"));
        self.emit("playbook_on_vars_prompt", data)
    }

    pub fn play_start(&mut self, play: &Play) -> Result<()> {
        if self.is_ad_hoc() {
            return Ok(());
        }
        let (uuid, name, pattern) =
            (self.known(2 * play.id + 1).start(), play.name.trim(), play.patterns.join(","));
        self.play = map! { "play" => name, "play_uuid" => &uuid, "play_pattern" => &pattern };
        self.task = Map::new();
        self.emit("playbook_on_play_start", map! { "name" => name, "pattern" => pattern, "uuid" => uuid })
    }

    pub fn task_start(&mut self, TaskStart { task, arguments, .. }: &TaskStart) -> Result<()> {
        let shown = arguments.iter().filter(|_| self.options.display_args_to_stdout);
        let shown = Vec::from_iter(shown.map(|(name, value)| format!("{name}={value}"))).join(", ");
        let known = self.known(2 * task.id);
        known.arguments = shown;
        let uuid = known.start();
        self.task = self.about(task);
        if self.is_ad_hoc() {
            return Ok(());
        }
        self.emit(
            "playbook_on_task_start",
            map! { "name" => &task.name, "is_conditional" => task.handler, "uuid" => uuid },
        )
    }

    /// Under `free`, an event's task may not be the latest to have started.
    pub fn about(&mut self, task: &Task) -> Map {
        let in_role =
            task.role.as_ref().and_then(|role| task.name.strip_prefix(role.as_str())?.strip_prefix(" : "));
        let known = self.known(2 * task.id);
        let mut about = map! {
            "task" => in_role.unwrap_or(&task.name),
            "task_uuid" => &known.uuid,
            "task_action" => &task.written_action,
            "resolved_action" => &task.action,
            "task_args" => &known.arguments,
            "task_path" => task::path(&task.location),
        };
        if let Some(role) = &task.role {
            let is_in_collection = role.matches('.').count() == 2 && !role.contains('/');
            about.insert("role", role.rsplit('.').next().filter(|_| is_in_collection).unwrap_or(role));
            about.extend(is_in_collection.then_some(("resolved_role", role)));
        }
        about
    }

    pub fn stats(&mut self, Stats { hosts, custom, .. }: Stats) -> Result<()> {
        (self.play, self.task) = Default::default();
        let counts = |count: fn(&HostStats) -> u32| {
            Map::from_iter(hosts.iter().filter(|host| count(host) > 0).map(|host| (&host.host, count(host))))
        };
        let data = map! {
            "changed" => counts(|host| host.changed),
            "dark" => counts(|host| host.unreachable),
            "failures" => counts(|host| host.failed),
            "ignored" => counts(|host| host.ignored),
            "ok" => counts(|host| host.ok),
            "processed" => counts(|_| 1),
            "rescued" => counts(|host| host.rescued),
            "skipped" => counts(|host| host.skipped),
            "artifact_data" => custom,
        };
        self.emit("playbook_on_stats", data)
    }
}
