//! Moments and durations as text.

use std::time::Duration;

use drover_sdk::clock::{Instant, Zone};
use drover_sdk::{Context, Result};
use jiff::Timestamp;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::{Offset, TimeZone};

const ISO_8601: &str = "%Y-%m-%dT%H:%M:%S.%f";

/// Zero, if the clock was set back.
pub fn between(start: Instant, end: Instant) -> Duration {
    let since_1970 = |time: Instant| Duration::new(time.seconds.max(0).cast_unsigned(), time.nanoseconds);
    since_1970(end).saturating_sub(since_1970(start))
}

/// Such as `1:02:03.004`.
pub fn stopwatch(duration: Duration) -> String {
    let (seconds, milliseconds) = (duration.as_secs(), duration.subsec_millis());
    format!("{}:{:02}:{:02}.{milliseconds:03}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub fn in_words(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    format!("{days} days, {hours} hours, {minutes} minutes, {} seconds", seconds % 60)
}

pub fn local(time: Instant, zone: &Zone, format: &str) -> Result<String> {
    let moment = Timestamp::new(time.seconds, time.nanoseconds.cast_signed())?;
    let zoned = moment.to_zoned_datetime(TimeZone::fixed(Offset::from_seconds(zone.seconds_east)?));
    let format = if format == "iso8601" { ISO_8601 } else { format };
    // To jiff `%f` has no fixed length, and a fixed offset has no name.
    let respell = |part: &str| part.replace("%f", "%6f").replace("%Z", &zone.abbreviation);
    let respelled = Vec::from_iter(format.split("%%").map(respell)).join("%%");
    let config = Config::new().custom(PosixCustom::new());
    let text = BrokenDownTime::from(&zoned).to_string_with_config(&config, respelled);
    text.with_context(|| format!("datetime_format can't be {format:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_delhi(format: &str) -> Result<String> {
        let zone = Zone { seconds_east: 19_800, abbreviation: "IST".into(), daylight_saving: false };
        local(Instant { seconds: 1_700_000_000, nanoseconds: 50_000_999 }, &zone, format)
    }

    #[test]
    fn formats_are_pythons() {
        assert_eq!(
            in_delhi("%A %d %B %Y  %H:%M:%S %z").unwrap(),
            "Wednesday 15 November 2023  03:43:20 +0530"
        );
        assert_eq!(in_delhi("iso8601").unwrap(), "2023-11-15T03:43:20.050000");
        assert_eq!(in_delhi("%c %Z %%f %%%f").unwrap(), "Wed Nov 15 03:43:20 2023 IST %f %050000");
        assert!(in_delhi("%!").is_err());
    }

    #[test]
    fn durations_carry_over() {
        let duration = Duration::from_millis(((26 * 60 + 3) * 60 + 4) * 1000 + 5);
        assert_eq!(stopwatch(duration), "26:03:04.005");
        assert_eq!(in_words(duration), "1 days, 2 hours, 3 minutes, 4 seconds");
    }

    #[test]
    fn a_clock_that_is_set_back_takes_no_time() {
        let (earlier, later) =
            (Instant { seconds: 5, nanoseconds: 9 }, Instant { seconds: 7, nanoseconds: 8 });
        assert_eq!(between(earlier, later), Duration::new(1, 999_999_999));
        assert_eq!(between(later, earlier), Duration::ZERO);
    }
}
