use std::io::IsTerminal;
use std::time::{Duration, Instant};

use drover_value::{Diagnostic, Result};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Call;
use crate::pipeline::Report;

pub(super) fn run(call: &Call) -> Result<Report> {
    call.accept(&["echo", "minutes", "prompt", "seconds"])?;
    let echo = call.flag("echo")?.unwrap_or(true);
    let whole = |name| {
        Ok::<_, Diagnostic>(call.typed(name, "a number", drover_value::Value::to_number)?.map(|n| n as u64))
    };
    let (minutes, seconds) = (whole("minutes")?, whole("seconds")?);
    if minutes.is_some() && seconds.is_some() {
        return Err(Diagnostic::new("parameters are mutually exclusive: minutes|seconds"));
    }
    let (events, now) = (call.job.engine().events(), || {
        TimeZone::system().to_datetime(Timestamp::now()).strftime("%F %T%.6f").to_string()
    });
    let title = &call.job.assignment.shown.name;
    let prompt = call.argument(&["prompt"]).map(|prompt| format!("[{title}]\n{prompt}:\n"));
    let (start, started) = (now(), Instant::now());
    let mut answer = String::new();
    match seconds.or(minutes.map(|minutes| minutes.saturating_mul(60))).map(|seconds| seconds.max(1)) {
        Some(seconds) => {
            events.say(format!("Pausing for {seconds} seconds\n{}", prompt.unwrap_or_default()));
            std::thread::sleep(Duration::from_secs(seconds));
        }
        None if std::io::stdin().is_terminal() => {
            events
                .say(prompt.unwrap_or(format!("[{title}]\nPress enter to continue, Ctrl+C to interrupt:\n")));
            let read = if echo {
                std::io::stdin().lines().next().transpose()
            } else {
                rpassword::read_password().map(Some)
            };
            answer = read.map_err(Diagnostic::new)?.unwrap_or_default();
        }
        None => {
            events.warn(Diagnostic::new("Not waiting for response to prompt as stdin is not interactive"))
        }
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
        .with("user_input", answer))
}
