//! A command line for `useradd` or one of its kin.

use std::fmt::Display;

use drover_files::program;
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Call, ModuleResult, Result, error};

pub struct Tool {
    program: &'static str,
    options: Vec<String>,
}

impl Tool {
    pub fn new(program: &'static str) -> Self {
        Self { program, options: Vec::new() }
    }

    pub fn flag(&mut self, flag: &str, is_wanted: bool) -> &mut Self {
        self.options.extend(is_wanted.then(|| flag.to_owned()));
        self
    }

    pub fn option(&mut self, flag: &str, value: Option<impl Display>) -> &mut Self {
        self.options.extend(value.into_iter().flat_map(|value| [flag.to_owned(), value.to_string()]));
        self
    }

    /// A default from `login.defs`, for this run alone.
    pub fn default(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        self.option("-K", value.map(|value| format!("{key}={value}")))
    }

    /// Runs it only if it has an option.
    pub fn amend(&self, name: &str, call: &Call, result: &mut ModuleResult) -> Result<()> {
        if self.options.is_empty() { Ok(()) } else { self.run(name, call, result) }
    }

    /// In check mode the result says that it would change.
    pub fn run(&self, name: &str, call: &Call, result: &mut ModuleResult) -> Result<()> {
        let missing = || {
            error!("Failed to find required executable \"{}\"", self.program)
                .hint("install the shadow utilities")
        };
        let program = program::find(self.program).ok_or_else(missing)?;
        result.insert("changed", true);
        if call.check_mode {
            return Ok(());
        }
        let output = program::run(
            &[&[program], &self.options[..], &["--".into(), name.into()]].concat(),
            |command| command,
        )?;
        if !output.succeeded() {
            return Err(error!("{}", decode_os_text(&output.stderr))
                .with("name", name)
                .with("rc", output.status));
        }
        for (key, bytes) in [("stdout", &output.stdout), ("stderr", &output.stderr)] {
            result.extend((!bytes.is_empty()).then(|| (key, decode_os_text(bytes))));
        }
        Ok(())
    }
}
