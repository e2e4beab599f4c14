//! `date_time`, in which every value is text.

use drover_files::local_time;
use drover_sdk::clock::{self, Instant};
use drover_sdk::{Map, Result, map};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::Gathering;

const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const QUARTER_YEAR: i64 = 91 * 86_400;

pub fn gather(_: &Gathering) -> Result<Map> {
    let now = clock::now();
    let zone = clock::local_zone(now);
    let mut seasons = (0..4)
        .map(|quarter| clock::local_zone(Instant { seconds: now.seconds + quarter * QUARTER_YEAR, ..now }));
    let summer = seasons.find(|zone| zone.daylight_saving).unwrap_or_else(|| zone.clone());
    let minutes_east = zone.seconds_east.abs() / 60;
    let sign = if zone.seconds_east < 0 { '-' } else { '+' };
    let utc = local_time::format(Offset::UTC.to_datetime(Timestamp::from_second(now.seconds)?), 'T');
    let mut facts = describe(local_time::at(now)?);
    facts.extend([
        ("epoch", now.seconds.to_string()),
        ("epoch_int", now.seconds.to_string()),
        ("iso8601", format!("{utc}Z")),
        ("iso8601_micro", format!("{utc}.{:06}Z", now.nanoseconds / 1000)),
        ("tz", zone.abbreviation),
        ("tz_dst", summer.abbreviation),
        ("tz_offset", format!("{sign}{:02}{:02}", minutes_east / 60, minutes_east % 60)),
    ]);
    Ok(map! { "date_time" => facts })
}

fn describe(time: DateTime) -> Map {
    let text = local_time::format(time, 'T');
    let (date, clock) = text.split_once('T').unwrap_or_default();
    let basic = text.replace(['-', ':'], "");
    let weekday = time.weekday().to_sunday_zero_offset().unsigned_abs();
    // Week 1 starts on the year's first Monday.
    let week = (time.day_of_year() + 6 - i16::from(time.weekday().to_monday_zero_offset())) / 7;
    let mut facts = map! {
        "date" => date,
        "time" => clock,
        "weekday" => WEEKDAYS[usize::from(weekday)],
        "weekday_number" => weekday.to_string(),
        "weeknumber" => format!("{week:02}"),
        "iso8601_basic" => format!("{basic}{:06}", time.subsec_nanosecond() / 1000),
        "iso8601_basic_short" => basic,
    };
    facts.extend(
        ["year", "month", "day", "hour", "minute", "second"].into_iter().zip(text.split(['-', 'T', ':'])),
    );
    facts
}
