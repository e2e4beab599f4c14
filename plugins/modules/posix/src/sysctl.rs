//! `sysctl`: a kernel setting, in a file and in the running kernel.

use std::collections::BTreeSet;

use drover_files::{Ran, TextFile, Tool, Writing, directory, path};
use drover_sdk::{Call, ModuleResult, Result, Value, bail, error};
use serde::Deserialize;

use crate::{State, require_one_line};

#[derive(Deserialize)]
pub struct Sysctl {
    name: String,
    value: Option<String>,
    state: State,
    reload: bool,
    sysctl_set: bool,
    ignoreerrors: bool,
    sysctl_file: String,
}

struct Setting<'a> {
    name: &'a str,
    /// None if the setting should be absent.
    value: Option<&'a str>,
}

pub fn sysctl(arguments: Sysctl, call: &Call) -> Result<ModuleResult> {
    let setting = arguments.setting()?;
    let program = Tool::require("sysctl")?;
    let file = TextFile::read(&arguments.sysctl_file, "utf-8")?;
    let file_differs = setting.value_in(file.text()) != setting.value;
    let kernel_differs = (arguments.reload || arguments.sysctl_set) && setting.differs_in_kernel(&program)?;
    let changed = file_differs || kernel_differs;
    if call.check_mode || !changed {
        return Ok(ModuleResult::new().changed(changed));
    }

    let program = program.with(arguments.ignoreerrors.then_some("-e"));
    if arguments.sysctl_set && kernel_differs {
        setting.set_in_kernel(&program)?;
    }
    if file_differs {
        let folder = path::parent(&arguments.sysctl_file);
        if !directory::missing(folder)?.is_empty() {
            return Err(error!("The folder {folder} does not exist").hint("make it, or change sysctl_file"));
        }
        file.save(Some(&setting.applied_to(file.text())), &Writing::default(), call)?;
    }
    if arguments.reload {
        let ran = program.with(["-p", &crate::operand(&arguments.sysctl_file)]).run()?;
        if was_refused(&ran) {
            bail!("Failed to reload sysctl: {}{}", ran.stdout, ran.stderr);
        }
    }
    Ok(ModuleResult::new().changed(true))
}

impl Sysctl {
    fn setting(&self) -> Result<Setting<'_>> {
        let name = self.name.trim();
        if name.is_empty() {
            bail!("name cannot be blank");
        }
        require_one_line("name", name)?;
        if self.state == State::Absent {
            return Ok(Setting { name, value: None });
        }
        let Some(text) = &self.value else { bail!("value cannot be None") };
        if text.is_empty() {
            bail!("value cannot be blank");
        }
        let value = match Value::from(text).to_flag() {
            Some(true) => "1",
            Some(false) => "0",
            None => text.trim(),
        };
        require_one_line("value", value)?;
        Ok(Setting { name, value: Some(value) })
    }
}

impl Setting<'_> {
    fn value_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        text.lines().filter_map(assignment).rfind(|(name, _)| *name == self.name).map(|(_, value)| value)
    }

    /// As in Ansible, every line is tidied, and a name keeps only its first line.
    fn applied_to(&self, text: &str) -> String {
        let mut seen = BTreeSet::new();
        let mut lines = Vec::new();
        for line in text.lines() {
            match assignment(line) {
                None => lines.push(format!("{}\n", line.trim())),
                Some((name, _)) if !seen.insert(name) => {}
                Some((name, _)) if name == self.name => lines.extend(self.line()),
                Some((name, value)) => lines.push(format!("{name}={value}\n")),
            }
        }
        lines.extend(self.line().filter(|_| !seen.contains(self.name)));
        lines.concat()
    }

    fn line(&self) -> Option<String> {
        self.value.map(|value| format!("{}={value}\n", self.name))
    }

    /// In a file, a leading dash says that the setting may fail. It is no part of the kernel's name.
    fn kernel_name(&self) -> &str {
        self.name.trim_start_matches('-')
    }

    fn differs_in_kernel(&self, program: &Tool) -> Result<bool> {
        let Some(value) = self.value else { return Ok(false) };
        let ran = program.with(["-e", "-n", self.kernel_name()]).run()?;
        Ok(!ran.succeeded() || !ran.stdout.split_whitespace().eq(value.split_whitespace()))
    }

    fn set_in_kernel(&self, program: &Tool) -> Result<()> {
        let assignment = format!("{}={}", self.kernel_name(), self.value.unwrap_or_default());
        let ran = program.with(["-w", &assignment]).run()?;
        if was_refused(&ran) {
            bail!("setting {} failed: {}{}", self.name, ran.stdout, ran.stderr);
        }
        Ok(())
    }
}

fn assignment(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().split_once('=')?;
    (!name.starts_with(['#', ';'])).then(|| (name.trim(), value.trim()))
}

/// Some versions of procps exit with 0 when the kernel refuses a value.
fn was_refused(ran: &Ran) -> bool {
    let is_refusal = |line: &str| {
        line.starts_with("sysctl: setting key \"")
            && (line.ends_with("\": Invalid argument") || line.ends_with("\": Read-only file system"))
    };
    !ran.succeeded() || ran.stderr.lines().any(is_refusal)
}
