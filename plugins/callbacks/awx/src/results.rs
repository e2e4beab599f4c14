//! The events of one host in one task.

use drover_output::{task, trimming};
use drover_sdk::events::{HostTask, JobPoll, Outcome, Status, Task, TaskKind};
use drover_sdk::{Map, Result, Value};

use crate::Job;
use crate::envelope::{moment, timestamp};

impl Job {
    pub fn on_host(&mut self, host: &str, task: &Task) -> Map {
        self.task = self.about(task);
        Map::new().with("host", host)
    }

    fn with_result(&mut self, outcome: Outcome) -> Map {
        self.on_host(&outcome.host, &outcome.task).with("res", result(outcome))
    }

    pub fn host_start(&mut self, HostTask { host, task }: HostTask) -> Result<()> {
        if task.kind == TaskKind::Meta {
            return Ok(());
        }
        let data = self.on_host(&host, &task);
        self.starts.insert(host, self.now);
        self.emit("runner_on_start", data)
    }

    pub fn retry(&mut self, outcome: Outcome) -> Result<()> {
        let data = self.with_result(outcome);
        self.emit("runner_retry", data)
    }

    pub fn poll(&mut self, JobPoll { outcome, job, finished }: JobPoll) -> Result<()> {
        let name = match outcome.status {
            Status::Failed | Status::Unreachable => "runner_on_async_failed",
            _ if finished => "runner_on_async_ok",
            _ => "runner_on_async_poll",
        };
        let data = self.with_result(outcome).with("jid", job);
        self.emit(name, data)
    }

    pub fn item_result(&mut self, outcome: Outcome) -> Result<()> {
        let name = match outcome.status {
            Status::Ok | Status::Changed => "runner_item_on_ok",
            Status::Skipped => "runner_item_on_skipped",
            Status::Failed | Status::Unreachable => "runner_item_on_failed",
        };
        let data = self.with_result(outcome);
        self.emit(name, data)
    }

    pub fn host_result(&mut self, outcome: Outcome) -> Result<()> {
        if task::is_silent(&outcome) {
            return Ok(());
        }
        let (status, ignored, lookup) = (outcome.status, outcome.ignored, outcome.task.loop_lookup.clone());
        let timing = self.timing(&outcome.host)?.with("remote_addr", &outcome.host);
        let mut data = self.with_result(outcome);
        data.extend(timing);
        match status {
            Status::Ok | Status::Changed => self.emit("runner_on_ok", data.with("event_loop", lookup)),
            Status::Failed => {
                self.emit("runner_on_failed", data.with("event_loop", lookup).with("ignore_errors", ignored))
            }
            Status::Unreachable => self.emit("runner_on_unreachable", data),
            Status::Skipped => {
                data.remove("res");
                self.emit("runner_on_skipped", data.with("event_loop", lookup))
            }
        }
    }

    fn timing(&self, host: &str) -> Result<Map> {
        let start = self.starts.get(host).copied().unwrap_or(self.now);
        let seconds = moment(self.now)?.duration_since(moment(start)?).as_secs_f64();
        Ok(Map::new()
            .with("start", timestamp(start)?)
            .with("end", timestamp(self.now)?)
            .with("duration", seconds))
    }
}

fn result(Outcome { mut result, task, verbose, .. }: Outcome) -> Map {
    trimming::for_items(&mut result);
    // Events are kept where many can read them, and a job's environment holds its credentials.
    if matches!(task.action.as_str(), "ansible.builtin.setup" | "ansible.builtin.gather_facts")
        && let Some(Value::Map(facts)) = result.get_mut("ansible_facts")
    {
        facts.remove("ansible_env");
    }
    if result.contains("censored") {
        result.retain(|key, _| key.as_str() == Some("censored"));
        return result;
    }
    result.extend(verbose.then_some(("_ansible_verbose_always", true)));
    result.with("_ansible_no_log", false)
}
