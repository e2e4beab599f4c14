//! Filters that write and read dates.

use drover_files::local_time;
use drover_sdk::clock::{self, Instant};
use drover_sdk::{Context, Result, Truthy, Value};
use drover_time::Time;
use jiff::Timestamp;
use jiff::tz::Offset;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "strftime" => strftime(string_format, second = None, utc = false),
        "to_datetime" => to_datetime(string, format = "%Y-%m-%d %H:%M:%S"),
    },
}

fn strftime(format: String, second: Value, Truthy(utc): Truthy) -> Result<String> {
    let instant = if second.is_null() { clock::now() } else { instant(&second)? };
    let time = match utc {
        true => {
            let timestamp = Timestamp::new(instant.seconds, instant.nanoseconds.cast_signed())?;
            Time { civil: Offset::UTC.to_datetime(timestamp), offset: Some(0) }
        }
        false => Time { civil: local_time::at(instant)?, offset: None },
    };
    Ok(time.strftime(&format, local_time::to_instant(time.civil)?.seconds)?)
}

fn instant(second: &Value) -> Result<Instant> {
    let seconds = second.as_float().or_else(|| second.as_str()?.trim().parse().ok());
    let seconds = seconds.filter(|seconds| seconds.is_finite());
    let seconds = seconds.with_context(|| format!("Invalid value for epoch value ({second})"))?;
    let microseconds = (seconds.fract() * 1e6).round_ties_even() as i64;
    Ok(Instant {
        seconds: (seconds as i64).saturating_add(microseconds.div_euclid(1_000_000)),
        nanoseconds: microseconds.rem_euclid(1_000_000) as u32 * 1000,
    })
}

fn to_datetime(text: String, format: String) -> Result<Value> {
    Ok(Value::Timestamp(Time::strptime(&text, &format)?.iso_format("T")))
}
