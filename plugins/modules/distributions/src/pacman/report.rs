use std::fmt::Display;

use drover_files::{Ran, Tool};
use drover_sdk::{Error, ModuleResult, Result, Value, map};

/// The result, to which each stage of a task adds.
#[derive(Default)]
pub struct Report {
    pub changed: bool,
    result: ModuleResult,
    messages: Vec<String>,
    stdout: String,
    stderr: String,
}

impl Report {
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.result.insert(key, value);
    }

    pub fn say(&mut self, message: impl Into<String>) {
        self.messages.push(message.into());
    }

    pub fn change(&mut self, message: impl Into<String>) {
        self.changed = true;
        self.say(message);
    }

    pub fn diff(&mut self, before: String, after: String) {
        self.set("diff", map! { "before" => before, "after" => after });
    }

    /// Runs a command whose output belongs in the result.
    pub fn run(&mut self, command: &Tool, complaint: &str) -> Result<()> {
        let ran = self.check(command, complaint)?;
        self.stdout += &ran.stdout;
        self.stderr += &ran.stderr;
        Ok(())
    }

    pub fn ask(&self, command: &Tool, complaint: &str) -> Result<String> {
        Ok(self.check(command, complaint)?.stdout)
    }

    fn check(&self, command: &Tool, complaint: &str) -> Result<Ran> {
        let ran = command.run()?;
        if ran.succeeded() {
            return Ok(ran);
        }
        let error = Error::new(complaint).with("changed", self.changed).with("cmd", ran.words);
        Err(error.with("stdout", ran.stdout).with("stderr", ran.stderr))
    }

    pub fn finish(self) -> ModuleResult {
        let mut result = self.result.changed(self.changed);
        let texts = [("msg", self.messages.join("\n")), ("stdout", self.stdout), ("stderr", self.stderr)];
        result.extend(texts.into_iter().filter(|(_, text)| !text.is_empty()));
        result
    }
}

pub fn lines(items: impl IntoIterator<Item = impl Display>) -> String {
    String::from_iter(items.into_iter().map(|item| item.to_string() + "\n"))
}
