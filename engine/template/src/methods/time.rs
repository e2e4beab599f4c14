//! The methods and attributes of `date`, `datetime` and `timedelta`.

use jiff::civil::{DateTime, Time};

use super::{Methods, bind};
use crate::arguments::{Argument, Arguments};
use crate::marker::{Marker, Result, fail};
use crate::object::{Duration, Moment, Object};

const DATE: Methods<Moment> = &[
    ("strftime", |moment, arguments| Ok(moment.strftime(arguments.one("format")?.text()?)?.into())),
    ("isoformat", iso_format),
    ("ctime", |moment, arguments| arguments.none().and(moment.strftime("%c").map(Object::from))),
    ("weekday", |moment, arguments| {
        arguments.none().and(Ok(integer(moment.civil.weekday().to_monday_zero_offset())))
    }),
    ("isoweekday", |moment, arguments| {
        arguments.none().and(Ok(integer(moment.civil.weekday().to_monday_one_offset())))
    }),
    ("isocalendar", |moment, arguments| {
        let week = moment.civil.date().iso_week_date();
        let parts =
            [integer(week.year()), integer(week.week()), integer(week.weekday().to_monday_one_offset())];
        arguments.none().and(Ok(Object::tuple(parts)))
    }),
    ("replace", replace),
];

const DATE_TIME: Methods<Moment> = &[
    ("timestamp", |moment, arguments| arguments.none().and(Ok((moment.epoch()? as f64 / 1e6).into()))),
    ("date", |moment, arguments| {
        let civil = moment.civil.date().to_datetime(Time::midnight());
        arguments.none().and(Ok(Object::Moment(Moment { civil, offset: None, has_time: false })))
    }),
];

/// Python has these. Were they merely undefined, `default` would hide that drover lacks them.
const MISSING: &[&str] = &[
    "astimezone",
    "combine",
    "dst",
    "fromisoformat",
    "fromtimestamp",
    "now",
    "strptime",
    "time",
    "timetuple",
    "today",
    "toordinal",
    "tzname",
    "utcfromtimestamp",
    "utcnow",
    "utcoffset",
    "utctimetuple",
];

fn integer(number: impl Into<i128>) -> Object {
    Object::Int(number.into())
}

pub fn of_moment(moment: &Moment, name: &str) -> Option<Object> {
    let civil = moment.civil;
    Some(match (name, moment.has_time) {
        ("year", _) => integer(civil.year()),
        ("month", _) => integer(civil.month()),
        ("day", _) => integer(civil.day()),
        ("hour", true) => integer(civil.hour()),
        ("minute", true) => integer(civil.minute()),
        ("second", true) => integer(civil.second()),
        ("microsecond", true) => integer(moment.microsecond()),
        ("tzinfo", true) => moment.zone_name().map_or(Object::None, Object::from),
        _ if MISSING.contains(&name) => {
            Object::Marker(Marker::error(format!("drover doesn't implement datetime.{name}")))
        }
        _ => {
            bind(DATE, moment, name).or_else(|| bind(DATE_TIME, moment, name).filter(|_| moment.has_time))?
        }
    })
}

pub fn of_duration(duration: Duration, name: &str) -> Option<Object> {
    Some(match name {
        "days" => integer(duration.days()),
        "seconds" => integer(duration.seconds()),
        "microseconds" => integer(duration.microseconds()),
        "total_seconds" => {
            Object::function(move |arguments| arguments.none().and(Ok((duration.0 as f64 / 1e6).into())))
        }
        _ => return None,
    })
}

fn iso_format(moment: &Moment, arguments: Arguments) -> Result<Object> {
    let [separator, precision] = arguments.bind(["sep", "timespec"])?;
    let separator = separator.text()?.unwrap_or_else(|| "T".into());
    let length = match precision.text()?.as_deref() {
        None | Some("auto") => return Ok(moment.iso_format(&separator).into()),
        Some("hours") => 2,
        Some("minutes") => 5,
        Some("seconds") => 8,
        Some("milliseconds") => 12,
        Some("microseconds") => 15,
        Some(other) => fail!("unknown timespec '{other}'"),
    };
    let (time, zone) = (moment.strftime("%H:%M:%S.%f")?, moment.strftime("%:z")?);
    Ok(format!("{}{separator}{}{zone}", moment.civil.date(), &time[..length]).into())
}

fn replace(moment: &Moment, arguments: Arguments) -> Result<Object> {
    fn or<T: TryFrom<i64>>(argument: Argument, present: T) -> Result<T> {
        let fit =
            |number| T::try_from(number).map_err(|_| Marker::error(format!("{number} is out of range")));
        argument.integer()?.map_or(Ok(present), fit)
    }
    let [year, month, day, hour, minute, second, microsecond, zone] =
        arguments.bind(["year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo"])?;
    let offset = match zone.value {
        None => moment.offset,
        Some(Object::None) => None,
        Some(_) => fail!("drover can only remove a time zone, with tzinfo=None"),
    };
    let old = moment.civil;
    let civil = DateTime::new(
        or(year, old.year())?,
        or(month, old.month())?,
        or(day, old.day())?,
        or(hour, old.hour())?,
        or(minute, old.minute())?,
        or(second, old.second())?,
        or(microsecond, moment.microsecond())?.saturating_mul(1000),
    );
    Ok(Object::Moment(Moment { civil: civil.map_err(Marker::error)?, offset, ..*moment }))
}
