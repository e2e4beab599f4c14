use drover_output::{Diffs, Format, Screen, task, trimming};
use drover_sdk::clock::Instant;
use drover_sdk::display::{Channel, Color};
use drover_sdk::events::{Event, Outcome, RunModes, Status, Topic};
use drover_sdk::{Callback, Result, Value};
use serde::Deserialize;

use crate::command::Command;

#[derive(Deserialize)]
pub struct Options {
    #[serde(flatten)]
    format: Format,
    #[serde(flatten)]
    diffs: Diffs,
}

pub struct Minimal {
    options: Options,
    verbosity: u8,
    screen: Screen,
}

impl Callback for Minimal {
    type Options = Options;

    fn start(options: Options, modes: RunModes) -> Result<Self> {
        Ok(Self { options, verbosity: modes.verbosity, screen: Screen::open() })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::Diff, Topic::HostResult, Topic::Log]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::Diff(difference) => self.diff(&difference.diff),
            Event::HostResult(outcome) if !task::is_silent(&outcome) => self.result(outcome),
            Event::Log(message) => {
                self.screen.line(&message, Some(Color::Blue));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn flush(&mut self) -> Result<()> {
        self.screen.flush();
        Ok(())
    }
}

impl Minimal {
    fn diff(&mut self, diff: &Value) -> Result<()> {
        if let Some(diff) = self.options.diffs.render(diff, &self.options.format, self.screen.width)? {
            diff.show(&mut self.screen);
        }
        Ok(())
    }

    fn result(&mut self, mut outcome: Outcome) -> Result<()> {
        if let Some(error) = &outcome.error {
            self.screen.task_error(Channel::Stdout, error);
        }
        let (text, color) = match outcome.status {
            Status::Skipped => ("SKIPPED".to_owned(), Color::Cyan),
            Status::Unreachable => (self.as_data("UNREACHABLE!", &mut outcome)?, Color::BrightRed),
            Status::Failed => (self.describe("FAILED", "!", &mut outcome)?, Color::Red),
            Status::Ok | Status::Changed => {
                trimming::for_action(&mut outcome);
                let (word, color) = crate::success(&outcome.result);
                (self.describe(word, "", &mut outcome)?, color)
            }
        };
        self.screen.line(&format!("{} | {text}", outcome.host), Some(color));
        Ok(())
    }

    fn describe(&self, word: &str, stress: &str, outcome: &mut Outcome) -> Result<String> {
        match Command::of(outcome) {
            Some(Command { code, stdout, stderr, message }) => {
                Ok(format!("{word} | rc={code} >>\n{stdout}{stderr}{message}\n"))
            }
            None => self.as_data(&format!("{word}{stress}"), outcome),
        }
    }

    fn as_data(&self, word: &str, outcome: &mut Outcome) -> Result<String> {
        let mut result = std::mem::take(&mut outcome.result);
        trimming::for_verbosity(&mut result, self.verbosity);
        Ok(format!("{word} => {}", self.options.format.result(result, true, self.screen.width)?))
    }
}
