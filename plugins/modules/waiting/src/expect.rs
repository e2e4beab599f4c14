use std::collections::VecDeque;
use std::time::Duration;

use drover_files::{Stopwatch, program};
use drover_regex::{Flags, Regex};
use drover_sdk::fs::{self, Links};
use drover_sdk::process::{Command, Terminal};
use drover_sdk::pytext::{decode_os_text, encode_os_text};
use drover_sdk::{Call, Context, ErrorKind, Map, ModuleResult, Result, Value, bail, clock, error};
use serde::Deserialize;

use crate::timer::{Timer, seconds};

/// A program that asks for a password turns echo off just after its prompt, and drops what was typed by then.
const PAUSE_BEFORE_TYPING: Duration = Duration::from_millis(50);

/// How far back a prompt may start, so that long output is not searched again and again.
const LONGEST_PROMPT: usize = 1 << 16;

#[derive(Deserialize)]
pub struct Expect {
    command: String,
    responses: Map,
    chdir: Option<String>,
    creates: Option<String>,
    removes: Option<String>,
    timeout: Option<Value>,
    echo: bool,
}

struct Question {
    prompt: Regex,
    answers: Answers,
}

enum Answers {
    Always(String),
    InTurn(VecDeque<String>),
}

pub fn expect(wanted: Expect, _: &Call) -> Result<ModuleResult> {
    let mut result = ModuleResult::new().with("cmd", &wanted.command);
    let words = program::split(&wanted.command)?;
    let Some((name, arguments)) = words.split_first() else {
        return Err(error!("no command given").with("rc", 256));
    };
    let folder = wanted.chdir.as_deref().unwrap_or(".");
    for (path, stops_it, state) in
        [(&wanted.creates, true, "exists"), (&wanted.removes, false, "does not exist")]
    {
        if let Some(path) = path
            && fs::find(&drover_files::path::join(folder, path), Links::Follow)?.is_some() == stops_it
        {
            return Ok(result
                .changed(false)
                .with("rc", 0)
                .with("stdout", format!("skipped, since {path} {state}")));
        }
    }
    let (mut questions, patience) = (wanted.questions()?, wanted.patience()?);
    let stopwatch = Stopwatch::start();
    let terminal = Command::new(name).arguments(arguments).directory(folder).start_on_terminal(wanted.echo);
    let terminal =
        terminal.map_err(|_| error!("The command was not found or was not executable: {name}."))?;
    let mut output = Vec::new();
    let status = converse(&terminal, &mut questions, patience, &mut output)?;
    result.extend(stopwatch.stop()?);
    result.extend(status.map(|status| ("rc", status)));
    let result = result.changed(true).with("stdout", decode_os_text(&output).trim_end_matches(['\r', '\n']));
    Ok(match status {
        Some(0) => result,
        Some(_) => result.failed("non-zero return code"),
        None => result.failed("command exceeded timeout"),
    })
}

impl Expect {
    fn questions(&self) -> Result<Vec<Question>> {
        let line = |answer: &Value| format!("{}\n", answer.to_string().trim_end_matches('\n'));
        let question = |(pattern, answer): (&Value, &Value)| {
            let prompt = Regex::new(&pattern.to_string(), Flags::DOT_ALL);
            let answers = answer.as_list().map_or_else(
                || Answers::Always(line(answer)),
                |list| Answers::InTurn(list.iter().map(line).collect()),
            );
            Ok(Question {
                prompt: prompt.with_context(|| format!("'{pattern}' is not a valid regular expression"))?,
                answers,
            })
        };
        self.responses.iter().map(question).collect()
    }

    fn patience(&self) -> Result<Duration> {
        match self.timeout.as_ref().filter(|timeout| !timeout.is_null()) {
            Some(timeout) => {
                Ok(seconds(timeout.to_string().parse().context("timeout is a whole number or null")?))
            }
            None => Ok(Duration::MAX),
        }
    }
}

/// Gives the exit code, or none if the time ran out.
fn converse(
    terminal: &Terminal,
    questions: &mut [Question],
    patience: Duration,
    output: &mut Vec<u8>,
) -> Result<Option<i32>> {
    let (mut timer, mut answered) = (Timer::start(patience), 0);
    while !timer.left().is_zero() {
        let news = match terminal.read(timer.left()) {
            Ok(news) if news.is_empty() => return Ok(Some(terminal.wait()?)),
            Err(error) if error.kind == ErrorKind::TimedOut => continue,
            news => news?,
        };
        answered = answered.max(output.len().saturating_sub(LONGEST_PROMPT));
        output.extend(news);
        while let Some((position, length)) = first_prompt(questions, &decode_os_text(&output[answered..]))? {
            clock::sleep(PAUSE_BEFORE_TYPING);
            terminal.write(&encode_os_text(&questions[position].answer(output)?), patience)?;
            (timer, answered) = (Timer::start(patience), answered + length);
        }
    }
    Ok(None)
}

/// Which question comes first in the text, and how many bytes of output lead up to its end.
fn first_prompt(questions: &[Question], text: &str) -> Result<Option<(usize, usize)>> {
    let mut asked = Vec::new();
    for (position, question) in questions.iter().enumerate() {
        let found = question.prompt.search(text)?.map(|found| found.range());
        asked.extend(found.filter(|range| range.end > 0).map(|range| (range.start, position, range.end)));
    }
    Ok(asked.into_iter().min().map(|(_, position, end)| (position, encode_os_text(&text[..end]).len())))
}

impl Question {
    fn answer(&mut self, output: &[u8]) -> Result<String> {
        match &mut self.answers {
            Answers::Always(answer) => Ok(answer.clone()),
            Answers::InTurn(answers) => match answers.pop_front() {
                Some(answer) => Ok(answer),
                None => bail!(
                    "No remaining responses for '{}', output was '{}'",
                    self.prompt.as_str(),
                    decode_os_text(output)
                ),
            },
        }
    }
}
