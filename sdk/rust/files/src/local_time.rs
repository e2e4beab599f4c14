//! Dates and times in the machine's own zone.

use drover_sdk::Result;
use drover_sdk::clock::{self, Instant};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// What the machine's clock shows at that moment.
pub fn at(instant: Instant) -> Result<DateTime> {
    let timestamp = Timestamp::new(instant.seconds, instant.nanoseconds.cast_signed())?;
    Ok(Offset::from_seconds(clock::local_zone(instant).seconds_east)?.to_datetime(timestamp))
}

/// The moment at which the machine's clock shows that time.
pub fn to_instant(time: DateTime) -> Result<Instant> {
    let as_if_utc = Offset::UTC.to_timestamp(time)?.as_second();
    let nanoseconds = time.subsec_nanosecond().cast_unsigned();
    let shifted_by_zone_at = |seconds| {
        let zone = clock::local_zone(Instant { seconds, nanoseconds });
        as_if_utc - i64::from(zone.seconds_east)
    };
    // The first guess may fall on the other side of a change to or from summer time.
    Ok(Instant { seconds: shifted_by_zone_at(shifted_by_zone_at(as_if_utc)), nanoseconds })
}

/// Such as `2025-01-31 23:59:59`, with `separator` in place of the space.
pub fn format(time: DateTime, separator: char) -> String {
    let (year, month, day) = (time.year(), time.month(), time.day());
    let (hour, minute, second) = (time.hour(), time.minute(), time.second());
    format!("{year:04}-{month:02}-{day:02}{separator}{hour:02}:{minute:02}:{second:02}")
}
