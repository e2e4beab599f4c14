//! The line for each host's or item's result.

use drover_output::trimming;
use drover_sdk::Result;
use drover_sdk::display::Color;
use drover_sdk::events::{Outcome, Retry, Status, TaskKind};

use crate::Printer;

/// Their results would fill the screen, so no verbosity shows them.
const FACT_GATHERERS: [&str; 2] = ["ansible.builtin.setup", "ansible.builtin.gather_facts"];

impl Printer {
    pub fn result(&mut self, mut outcome: Outcome, is_item: bool) -> Result<()> {
        let item = is_item.then(|| format!("(item={})", outcome.label.take().unwrap_or_default()));
        match outcome.status {
            Status::Ok | Status::Changed => self.success(outcome, item),
            Status::Skipped => self.skip(outcome, item),
            Status::Failed | Status::Unreachable => self.failure(outcome, item),
        }
    }

    fn success(&mut self, mut outcome: Outcome, item: Option<String>) -> Result<()> {
        let (word, color) = match outcome.status {
            Status::Changed => ("changed", Color::Yellow),
            _ => ("ok", Color::Green),
        };
        let is_wanted = outcome.status == Status::Changed || self.options.display_ok_hosts;
        match outcome.task.kind {
            TaskKind::Meta if !self.options.report_meta_tasks => self.meta(&outcome, "msg"),
            // The `included:` lines follow.
            TaskKind::Inclusion => self.announce(&outcome.task),
            _ if !is_wanted || outcome.looped => {}
            _ => {
                self.announce(&outcome.task);
                let mut line = format!("{word}: [{}]", host_label(&outcome));
                line.extend(item.iter().flat_map(|item| [" => ", item]));
                if self.shows_result(&outcome) && !FACT_GATHERERS.contains(&outcome.task.action.as_str()) {
                    line = format!("{line} => {}", self.dump_trimmed(&mut outcome)?);
                }
                self.screen.line(&line, Some(color));
            }
        }
        Ok(())
    }

    fn meta(&mut self, outcome: &Outcome, key: &str) {
        if let Some(message) = outcome.result.get(key).filter(|_| self.verbosity > 1) {
            self.screen.line(&format!("META: {message}"), Some(Color::Blue));
        }
    }

    fn skip(&mut self, mut outcome: Outcome, item: Option<String>) -> Result<()> {
        if outcome.task.kind == TaskKind::Meta {
            self.meta(&outcome, "skip_reason");
        }
        if !self.options.display_skipped_hosts {
            return Ok(());
        }
        self.announce(&outcome.task);
        let mut line = format!("skipping: [{}]", outcome.host);
        line.extend(item.iter().flat_map(|item| [" => ", item, " "]));
        if self.verbosity > 0 {
            if item.is_none() {
                outcome.result.remove("results");
            }
            line = format!("{line} => {}", self.dump_trimmed(&mut outcome)?);
        }
        self.screen.line(&line, Some(Color::Cyan));
        Ok(())
    }

    fn failure(&mut self, mut outcome: Outcome, item: Option<String>) -> Result<()> {
        let channel = self.options.failure_channel();
        self.announce(&outcome.task);
        if let Some(error) = &outcome.error {
            self.screen.task_error(channel, error);
        }
        let host = host_label(&outcome);
        let heading = match &item {
            Some(item) => Some((format!("failed: [{host}] {item}"), Color::Red)),
            None if outcome.status == Status::Unreachable => {
                Some((format!("fatal: [{host}]: UNREACHABLE!"), Color::BrightRed))
            }
            // The items have said it all. Ansible still sums up a loop of `debug`.
            None if outcome.looped && !trimming::shows_only_message(&outcome) => None,
            None => {
                if self.options.show_task_path_on_failure && self.verbosity < 2 {
                    self.task_path(&outcome.task);
                }
                Some((format!("fatal: [{host}]: FAILED!"), Color::Red))
            }
        };
        if let Some((heading, color)) = heading {
            outcome.verbose &= !outcome.looped;
            let line = format!("{heading} => {}", self.dump_trimmed(&mut outcome)?);
            self.screen.line_on(channel, &line, Some(color));
        }
        if outcome.ignored && item.is_none() {
            self.screen.line("...ignoring", Some(Color::Cyan));
        }
        Ok(())
    }

    pub fn retry(&mut self, Retry { mut outcome, retries_left }: Retry) -> Result<()> {
        let (host, task) = (host_label(&outcome), &outcome.task.name);
        let mut line = format!("FAILED - RETRYING: [{host}]: {task} ({retries_left} retries left).");
        if outcome.verbose || self.verbosity > 2 {
            line = format!("{line}Result was: {}", self.dump(&mut outcome)?);
        }
        self.screen.line(&line, Some(Color::Gray));
        Ok(())
    }

    fn shows_result(&self, outcome: &Outcome) -> bool {
        self.verbosity > 0 || outcome.verbose
    }

    fn dump_trimmed(&self, outcome: &mut Outcome) -> Result<String> {
        trimming::for_action(outcome);
        self.dump(outcome)
    }

    fn dump(&self, outcome: &mut Outcome) -> Result<String> {
        let mut result = std::mem::take(&mut outcome.result);
        trimming::for_verbosity(&mut result, self.verbosity);
        self.options.format.result(result, outcome.verbose || self.verbosity > 2, self.screen.width)
    }
}

fn host_label(Outcome { host, delegate, .. }: &Outcome) -> String {
    match delegate.as_ref().map(|delegate| (&delegate.name, &delegate.address)) {
        None => host.clone(),
        Some((name, None)) => format!("{host} -> {name}"),
        Some((name, Some(address))) => format!("{host} -> {name}({address})"),
    }
}
