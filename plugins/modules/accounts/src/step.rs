//! One planned run of `useradd` or one of its kin.

use std::fmt::Display;

use drover_files::Tool;
use drover_sdk::{Call, Error, ModuleResult, Result};

pub struct Step {
    program: &'static str,
    /// The user or group.
    subject: String,
    options: Vec<String>,
}

impl Step {
    pub fn new(program: &'static str, subject: &str) -> Self {
        Self { program, subject: subject.to_owned(), options: Vec::new() }
    }

    pub fn flag(mut self, flag: &str, is_wanted: bool) -> Self {
        self.options.extend(is_wanted.then(|| flag.to_owned()));
        self
    }

    pub fn option(mut self, flag: &str, value: Option<impl Display>) -> Self {
        self.options.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]));
        self
    }

    /// A setting of `login.defs`, for this run alone.
    pub fn setting(self, key: &str, value: Option<impl Display>) -> Self {
        self.option("-K", value.map(|value| format!("{key}={value}")))
    }

    /// With no option, a program that modifies has nothing to do.
    pub fn if_needed(self) -> Option<Self> {
        (!self.options.is_empty()).then_some(self)
    }
}

/// Runs the steps, except in check mode, and adds what they print to the result.
pub fn apply(steps: impl IntoIterator<Item = Step>, call: &Call, result: &mut ModuleResult) -> Result<()> {
    for Step { program, subject, options } in steps {
        let tool = Tool::require(program)?;
        result.insert("changed", true);
        if call.check_mode {
            continue;
        }
        let ran = tool.with(options).with(["--", &subject]).run()?;
        if !ran.succeeded() {
            let error = Error::new(ran.stderr).with("name", result.get("name").cloned());
            // Ansible's `group` leaves the exit code out.
            return Err(if call.name == "user" { error.with("rc", ran.status) } else { error });
        }
        let printed = [("stdout", ran.stdout), ("stderr", ran.stderr)];
        result.extend(printed.into_iter().filter(|(_, text)| !text.is_empty()));
    }
    Ok(())
}
