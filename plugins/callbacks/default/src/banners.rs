//! The headings of playbooks, plays and tasks.

use drover_output::task;
use drover_sdk::display::Color;
use drover_sdk::events::{HostTask, Play, Task, TaskKind, TaskStart};

use crate::Printer;

impl Printer {
    pub fn playbook_start(&mut self, path: &str) {
        if self.verbosity > 1 {
            self.screen.banner(&format!("PLAYBOOK: {}", path.rsplit('/').next().unwrap_or(path)));
        }
        self.mark_dry_run();
    }

    pub fn mark_dry_run(&mut self) {
        if self.modes.check_mode && self.options.check_mode_markers {
            self.screen.banner("DRY RUN");
        }
    }

    pub fn play_start(&mut self, play: &Play) {
        self.lockstep = task::is_in_lockstep(play);
        self.announced = None;
        let marker = self.marker(play.check_mode);
        match play.name.trim() {
            "" => self.screen.banner(&format!("PLAY{marker}")),
            name => self.screen.banner(&format!("PLAY [{name}]{marker}")),
        }
    }

    /// Where a task may turn out to show nothing, its banner waits for its first result.
    pub fn task_start(&mut self, start: &TaskStart) {
        if self.options.display_args_to_stdout {
            self.titles.insert(start.task.id, task::with_arguments(start));
        }
        if !self.lockstep {
            return;
        }
        self.announced = None;
        if self.options.display_ok_hosts && self.options.display_skipped_hosts {
            self.announce(&start.task);
        }
    }

    pub fn host_start(&mut self, HostTask { host, task }: &HostTask) {
        if self.options.show_per_host_start && task.kind != TaskKind::Meta {
            let kind = if task.handler { "HANDLER" } else { "TASK" };
            self.screen.line(&format!(" [started {kind}: {} on {host}]", task.name), Some(Color::Green));
        }
    }

    /// Writes the task's banner, unless it is the latest already.
    pub fn announce(&mut self, task: &Task) {
        if self.announced.replace(task.id) == Some(task.id) {
            return;
        }
        let kind = if task.handler { "RUNNING HANDLER" } else { "TASK" };
        let title = self.titles.get(&task.id).map_or(task.name.trim(), String::as_str);
        self.screen.banner(&format!("{kind} [{title}]{}", self.marker(task.check_mode)));
        if self.verbosity > 1 {
            self.task_path(task);
        }
    }

    pub fn task_path(&mut self, Task { location, .. }: &Task) {
        if location.line > 0 {
            self.screen.line(&format!("task path: {}", task::path(location)), Some(Color::Gray));
        }
    }

    fn marker(&self, check_mode: bool) -> &'static str {
        if check_mode && self.options.check_mode_markers { " [CHECK MODE]" } else { "" }
    }
}
