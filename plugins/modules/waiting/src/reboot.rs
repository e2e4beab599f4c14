use std::time::Duration;

use drover_files::{path, program};
use drover_sdk::target::{self, Attempt};
use drover_sdk::{Call, Map, ModuleResult, Result, Value, bail, clock, error, map};
use serde::Deserialize;

use crate::connection::Knocking;
use crate::timer::{Timer, seconds};

const USUAL_CONNECT_TIMEOUT: i64 = 10;

/// The command may never answer, if the host goes down first.
const TIME_TO_ANSWER: Duration = Duration::from_secs(60);

/// `shutdown` may end the very process that started it.
const SIGNALLED: std::ops::Range<i128> = -64..0;

#[derive(Deserialize)]
pub struct Reboot {
    msg: String,
    pre_reboot_delay: i64,
    post_reboot_delay: i64,
    reboot_timeout: i64,
    connect_timeout: Option<i64>,
    test_command: String,
    boot_time_command: String,
    reboot_command: Option<String>,
    search_paths: Vec<String>,
}

pub fn reboot(wanted: Reboot, call: &Call) -> Result<ModuleResult> {
    let result = ModuleResult::new().changed(false).with("elapsed", 0).with("rebooted", false);
    if target::is_local() {
        return Ok(result.failed("Running reboot with local connection would reboot the control node."));
    }
    if call.check_mode {
        return Ok(result.changed(true).with("rebooted", true));
    }
    let boot_question = map! { "cmd" => &wanted.boot_time_command };
    let before = target::run_module("shell", &boot_question, &[])?;
    if before.is_failed() {
        return Ok(result.failed(format!("failed to get host boot time info: {}", complaint(&before))));
    }
    let (command, timer) =
        (map! { "argv" => wanted.command()?, "expand_argument_vars" => false }, Timer::start(Duration::MAX));
    if let Attempt::Ran(ran) = target::try_module("command", &command, TIME_TO_ANSWER)?
        && ran.is_failed()
        && !ran.get("rc").and_then(Value::as_int).is_some_and(|code| SIGNALLED.contains(&code))
    {
        return Ok(result.failed(format!("Reboot command failed. Error was: '{}'", complaint(&ran))));
    }
    clock::sleep(seconds(wanted.post_reboot_delay));
    let outcome = wanted.wait(&boot_question, &before)?;
    let result = result.with("rebooted", true).with("elapsed", timer.elapsed().as_secs());
    Ok(match outcome {
        Ok(()) => result.changed(true),
        Err(step) => {
            result.failed(format!("Timed out waiting for {step} (timeout={})", wanted.reboot_timeout))
        }
    })
}

impl Reboot {
    fn command(&self) -> Result<Vec<String>> {
        let minutes = (self.pre_reboot_delay.max(0) / 60).to_string();
        let choices = match &self.reboot_command {
            Some(line) => vec![program::split(line)?],
            // BusyBox has no `shutdown`.
            None => vec![
                ["shutdown", "-r", "--", &minutes, &self.msg].map(String::from).into(),
                vec!["reboot".into()],
            ],
        };
        for words in &choices {
            let Some((name, arguments)) = words.split_first() else { bail!("reboot_command is empty") };
            if let Some(program) = self.find(name)? {
                return Ok([&[program], arguments].concat());
            }
        }
        let paths = Value::from(self.search_paths.clone());
        Err(error!("Unable to find command \"{}\" in search paths: {paths}", choices[0][0])
            .hint("set reboot_command or search_paths"))
    }

    fn find(&self, name: &str) -> Result<Option<String>> {
        for program in self.search_paths.iter().map(|folder| path::join(folder, name)) {
            let test = map! { "argv" => ["test", "-x", &program], "expand_argument_vars" => false };
            if !target::run_module("command", &test, &[])?.is_failed() {
                return Ok(Some(program));
            }
        }
        Ok(None)
    }

    /// The inner error is the step that timed out.
    fn wait(&self, boot_question: &Map, before: &ModuleResult) -> Result<Result<(), &'static str>> {
        let patience = seconds(self.connect_timeout.unwrap_or(USUAL_CONNECT_TIMEOUT));
        let knocking =
            Knocking { timeout: seconds(self.reboot_timeout), pause: Duration::from_secs(1), patience };
        let is_new = |after: &ModuleResult| {
            after.get("stdout").is_some_and(|boot| boot.is_truthy() && Some(boot) != before.get("stdout"))
        };
        if knocking.until("shell", boot_question, is_new)?.is_err() {
            return Ok(Err("last boot time check"));
        }
        Ok(knocking
            .until("shell", &map! { "cmd" => &self.test_command }, |_| true)?
            .map_err(|_| "post-reboot test command"))
    }
}

fn complaint(result: &ModuleResult) -> String {
    let said = ["stderr", "stdout", "msg"]
        .into_iter()
        .filter_map(|key| result.get(key))
        .find(|text| text.is_truthy());
    said.map(Value::to_string).unwrap_or_default()
}
