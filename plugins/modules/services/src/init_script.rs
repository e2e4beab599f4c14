//! A script in `/etc/init.d`: its links in the runlevels, and how it is run.

use drover_files::{Ran, Tool, path, program};
use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Result, clock};

use crate::manager::exists;

const RUNLEVELS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "S"];

/// The exit codes of `status` that mean a service is down.
pub const DOWN_CODES: [i32; 5] = [1, 2, 3, 4, 69];

#[derive(Clone, Copy)]
pub struct InitScript<'a>(pub &'a str);

impl InitScript<'_> {
    pub fn path(self) -> String {
        path::join("/etc/init.d", self.0)
    }

    pub fn exists(self) -> bool {
        fs::stat(&self.path(), Links::Follow).is_ok_and(|found| found.is_file())
    }

    pub fn is_enabled(self) -> bool {
        RUNLEVELS.iter().any(|runlevel| self.is_enabled_in(runlevel))
    }

    pub fn is_enabled_in(self, runlevel: &str) -> bool {
        self.has_link('S', runlevel)
    }

    pub fn has_stop_links(self) -> bool {
        RUNLEVELS.iter().any(|runlevel| self.has_link('K', runlevel))
    }

    fn has_link(self, kind: char, runlevel: &str) -> bool {
        let parent = if exists("/etc/rc0.d") { "/etc" } else { "/etc/init.d" };
        let links = fs::list_directory(&format!("{parent}/rc{runlevel}.d")).unwrap_or_default();
        links.iter().any(|link| link.name.starts_with(kind) && link.name.get(3..) == Some(self.0))
    }

    /// What `status` printed, without the name, if it is brief enough to be searched for words.
    pub fn summary(self, status: &Ran) -> String {
        if status.stdout.matches('\n').count() > 1 {
            return String::new();
        }
        status.stdout.to_lowercase().replace(&self.0.to_lowercase(), "")
    }

    /// The firewall's script answers `status` with its rules.
    pub fn shows_firewall_rules(self, status: &Ran) -> bool {
        self.0 == "iptables" && status.stdout.contains("ACCEPT")
    }
}

/// Keeps the task's locale, which a daemon inherits. If `detached`, the end of the connection can't end it.
pub fn launch(words: Vec<String>, detached: bool) -> Result<Ran> {
    let setsid = detached.then(|| program::find("setsid")).flatten();
    let words = Vec::from_iter(setsid.into_iter().chain(words));
    let output = program::run(&words, |command| if detached { command.directory("/") } else { command })?;
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| decode_os_text(&bytes));
    Ok(Ran { words, status: output.status, stdout, stderr })
}

pub fn has_process(pattern: &str) -> Result<bool> {
    let processes = Tool::require("ps")?.with(["auxww"]).read()?;
    // The command line that started this task may hold the pattern too.
    Ok(processes.lines().any(|line| line.contains(pattern) && !line.contains("pattern=")))
}

pub fn pause(seconds: u64) {
    clock::sleep(std::time::Duration::from_secs(seconds));
}
