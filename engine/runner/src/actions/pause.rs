use std::time::{Duration, Instant};

use drover_plugin::Type;
use drover_value::{Diagnostic, Result, Value};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Call;
use super::module::interrupted;
use crate::Events;
use crate::keyboard::{Keyboard, Typed};
use crate::pipeline::Report;
use crate::plugins::Interruption;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["echo", "minutes", "prompt", "seconds"])?;
    let echo = call.flag("echo")?.unwrap_or(true);
    let (minutes, seconds) = (whole(call, "minutes")?, whole(call, "seconds")?);
    if minutes.is_some() && seconds.is_some() {
        return Err(Diagnostic::new("parameters are mutually exclusive: minutes|seconds"));
    }
    let period = seconds
        .or(minutes.map(|minutes| minutes.saturating_mul(60)))
        .map(|seconds| Duration::from_secs(seconds.max(1).into()));
    let (start, started) = (now(), Instant::now());
    let limit = call.limit.filter(|limit| period.is_none_or(|period| *limit < period));
    let deadline = limit.or(period).map(|period| started + period);
    let answer = match period {
        Some(period) => wait(call, period, echo, deadline)?.then(String::new),
        None => ask(call, echo, deadline)?,
    };
    if let (None, Some(limit)) = (&answer, limit) {
        return Ok(interrupted(Interruption::TimedOut(limit)));
    }
    let waited = started.elapsed();
    let summary = match seconds {
        Some(_) => format!("Paused for {:.2} seconds", waited.as_secs_f64()),
        None => format!("Paused for {:.2} minutes", waited.as_secs_f64() / 60.0),
    };
    let report = Report::default().with("rc", 0).with("stderr", "").with("stdout", summary);
    Ok(report
        .with("start", start)
        .with("stop", now())
        .with("delta", waited.as_secs())
        .with("echo", echo)
        .with("user_input", answer.unwrap_or_default()))
}

fn now() -> String {
    TimeZone::system().to_datetime(Timestamp::now()).strftime("%F %T%.6f").to_string()
}

fn whole(call: &Call, name: &str) -> Result<Option<u32>> {
    let number = match call.argument(&[name]) {
        Some(Value::Float(number)) => Some(*number),
        _ => call.typed(name, Type::Int)?.and_then(|number| number.to_number()),
    };
    Ok(number.map(|number| number as u32))
}

fn prompt(call: &Call, text: &str, echo: bool) -> String {
    format!(
        "[{}]\n{text}{}:\n",
        call.job.assignment.shown.name,
        if echo { "" } else { " (output is hidden)" }
    )
}

/// Says whether the operator cut it short.
fn wait(call: &Call, period: Duration, echo: bool, deadline: Option<Instant>) -> Result<bool> {
    let (events, keyboard) = (call.job.engine().events(), Keyboard::take(false));
    let help = keyboard.as_ref().map(|_| "(ctrl+C then 'C' = continue early, ctrl+C then 'A' = abort)\n");
    let prompt = call.text("prompt").map(|text| prompt(call, &text, echo)).unwrap_or_default();
    events.say(format!("Pausing for {} seconds\n{}{prompt}", period.as_secs(), help.unwrap_or_default()));
    while let Some(keyboard) = &keyboard {
        match keyboard.line(deadline)? {
            Typed::Line(_) => {}
            Typed::Interrupt => return confirm(keyboard, events).map(|()| true),
            Typed::Nothing => break,
        }
    }
    deadline
        .iter()
        .for_each(|deadline| std::thread::sleep(deadline.saturating_duration_since(Instant::now())));
    Ok(false)
}

/// None if the deadline came first.
fn ask(call: &Call, echo: bool, deadline: Option<Instant>) -> Result<Option<String>> {
    let events = call.job.engine().events();
    let Some(keyboard) = Keyboard::take(echo) else {
        call.job.warn(Diagnostic::new("Not waiting for response to prompt as stdin is not interactive"));
        return Ok(Some(String::new()));
    };
    events.say(prompt(
        call,
        &call.text("prompt").unwrap_or("Press enter to continue, Ctrl+C to interrupt".into()),
        echo,
    ));
    match keyboard.line(deadline)? {
        Typed::Line(line) if echo => Ok(Some(line)),
        Typed::Line(line) => {
            events.hide(&line.as_str().into());
            Ok(Some(line))
        }
        Typed::Interrupt => confirm(&keyboard, events).map(|()| Some(String::new())),
        Typed::Nothing => Ok(None),
    }
}

fn confirm(keyboard: &Keyboard, events: &Events) -> Result<()> {
    keyboard.take_keys()?;
    events.say("Press 'C' to continue the play or 'A' to abort\n");
    loop {
        match keyboard.key()? {
            Some(b'c' | b'C') => return Ok(()),
            Some(b'a' | b'A') | None => return Err(Diagnostic::new("user requested abort!")),
            Some(_) => {}
        }
    }
}
