use drover_output::{Screen, json, task};
use drover_sdk::clock::Instant;
use drover_sdk::display::Color;
use drover_sdk::events::{Event, Outcome, RunModes, Status, Topic};
use drover_sdk::{Callback, Result, Value};

use crate::command::Command;

pub struct Oneline {
    verbosity: u8,
    screen: Screen,
}

impl Callback for Oneline {
    type Options = ();

    fn start((): (), modes: RunModes) -> Result<Self> {
        Ok(Self { verbosity: modes.verbosity, screen: Screen::open() })
    }

    fn topics(&self) -> Vec<Topic> {
        vec![Topic::HostResult, Topic::Log]
    }

    fn handle(&mut self, event: Event, _: Instant) -> Result<()> {
        match event {
            Event::HostResult(outcome) if !task::is_silent(&outcome) => self.result(&outcome),
            Event::Log(message) => self.screen.line(&message, Some(Color::Blue)),
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.screen.flush();
        Ok(())
    }
}

impl Oneline {
    fn result(&mut self, outcome: &Outcome) {
        let command = Command::of(outcome);
        match outcome.status {
            Status::Skipped => self.line(outcome, "SKIPPED", Color::Cyan),
            Status::Unreachable => {
                let message = outcome.result.get("msg").map(Value::to_string).unwrap_or_default();
                self.line(outcome, &format!("UNREACHABLE!: {message}"), Color::BrightRed);
            }
            Status::Failed => {
                if let Some(command) = command.filter(|_| !outcome.looped) {
                    self.line(outcome, &as_output("FAILED", &command), Color::Red);
                }
                self.line(outcome, &self.as_data("FAILED!", outcome), Color::Red);
            }
            Status::Ok | Status::Changed => {
                let (word, color) = crate::success(&outcome.result);
                let text =
                    command.map_or_else(|| self.as_data(word, outcome), |command| as_output(word, &command));
                self.line(outcome, &text, color);
            }
        }
    }

    fn as_data(&self, word: &str, outcome: &Outcome) -> String {
        format!("{word} => {}", json::result(outcome, self.verbosity, Some(0)).replace('\n', ""))
    }

    /// Line ends are escaped, so that no host can write a line in another's name.
    fn line(&mut self, outcome: &Outcome, text: &str, color: Color) {
        let line = format!("{} | {text}", outcome.host).replace('\n', "\\n").replace('\r', "\\r");
        self.screen.line(&line, Some(color));
    }
}

fn as_output(word: &str, Command { code, stdout, stderr, .. }: &Command) -> String {
    let label = if stderr.is_empty() { "" } else { " (stderr) " };
    format!("{word} | rc={code} | (stdout) {stdout}{label}{stderr}")
}
