//! Runs `ufw`, and keeps the list of commands that the result shows.

use drover_files::{Ran, Tool};
use drover_sdk::{Result, error};

use super::status::Status;

/// Starts the line that sums up each rule, in ufw's files and in a dry run's output.
pub const RULE_MARKER: &str = "### tuple";

/// Where distributions keep the rules.
const RULE_FILES: [&str; 6] = [
    "/lib/ufw/user.rules",
    "/lib/ufw/user6.rules",
    "/etc/ufw/user.rules",
    "/etc/ufw/user6.rules",
    "/var/lib/ufw/user.rules",
    "/var/lib/ufw/user6.rules",
];

pub struct Session {
    ufw: Tool,
    is_dry: bool,
    commands: Vec<String>,
}

impl Session {
    pub fn start(is_dry: bool) -> Result<Self> {
        Ok(Self { ufw: Tool::require("ufw")?, is_dry, commands: Vec::new() })
    }

    pub fn is_dry(&self) -> bool {
        self.is_dry
    }

    pub fn status(&mut self) -> Result<Status> {
        self.run(&["status", "verbose"]).map(Status)
    }

    /// A line for each rule, whether or not the firewall is active. Most of the files are missing,
    /// so grep's exit code says nothing.
    pub fn rules(&mut self) -> Result<String> {
        let grep = Tool::require("grep")?;
        self.commands.push(format!("{} -h '^{RULE_MARKER}' {}", grep.path(), RULE_FILES.join(" ")));
        Ok(grep.with(["-h", &format!("^{RULE_MARKER}")]).with(RULE_FILES).run()?.stdout)
    }

    /// Does nothing in check mode.
    pub fn change(&mut self, words: &[&str]) -> Result<()> {
        if self.is_dry { Ok(()) } else { self.run(words).map(drop) }
    }

    pub fn run(&mut self, words: &[&str]) -> Result<String> {
        let ran = self.ufw.with(words).run()?;
        self.commands.push(shown(&ran));
        if !ran.succeeded() {
            let reason = if ran.stderr.is_empty() { &ran.stdout } else { &ran.stderr };
            return Err(error!("{reason}").with("commands", self.commands.clone()));
        }
        Ok(ran.stdout)
    }

    /// What a query prints. Ansible's result doesn't show this one.
    pub fn unlisted(&self, words: &[&str]) -> Result<String> {
        self.ufw.with(words).read()
    }

    pub fn into_commands(self) -> Vec<String> {
        self.commands
    }
}

/// Ansible quotes the two values that are free text.
fn shown(ran: &Ran) -> String {
    let previous = [""].into_iter().chain(ran.words.iter().map(String::as_str));
    let words = ran.words.iter().zip(previous).map(|(word, previous)| match previous {
        "app" | "comment" => format!("'{word}'"),
        _ => word.clone(),
    });
    Vec::from_iter(words).join(" ")
}
