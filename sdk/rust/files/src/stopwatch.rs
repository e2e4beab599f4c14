//! A command's `start`, `end` and `delta`, as Python prints times.

use std::time::Duration;

use drover_sdk::clock::{self, Instant};
use drover_sdk::{Map, Result, map};

use crate::local_time;

pub struct Stopwatch {
    started_at: Instant,
    started: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started_at: clock::now(), started: clock::monotonic() }
    }

    pub fn stop(self) -> Result<Map> {
        Ok(map! {
            "start" => format_instant(self.started_at)?,
            "end" => format_instant(clock::now())?,
            "delta" => format_duration(clock::monotonic() - self.started),
        })
    }
}

fn format_instant(instant: Instant) -> Result<String> {
    Ok(format!("{}.{:06}", local_time::format(local_time::at(instant)?, ' '), instant.nanoseconds / 1000))
}

fn format_duration(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let days = match seconds / 86_400 {
        0 => String::new(),
        1 => "1 day, ".to_owned(),
        days => format!("{days} days, "),
    };
    let (hours, minutes, seconds) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    format!("{days}{hours}:{minutes:02}:{seconds:02}.{:06}", duration.subsec_micros())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_print_as_in_python() {
        assert_eq!(format_duration(Duration::from_micros(10_518)), "0:00:00.010518");
        assert_eq!(format_duration(Duration::from_millis(90_061_500)), "1 day, 1:01:01.500000");
    }
}
