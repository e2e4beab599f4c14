//! Python's `date`, `datetime` and `timedelta`.

use std::fmt;

use drover_time::Time;
use drover_value::Timestamp;
use jiff::SignedDuration;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

use super::{Arithmetic, Number, Object};
use crate::marker::{Marker, Result, fail};

const SECOND: i128 = 1_000_000;
const DAY: i128 = 86_400 * SECOND;

#[derive(Clone, Copy)]
pub struct Moment {
    pub civil: DateTime,
    /// Seconds east of UTC, or nothing for a time that knows no zone.
    pub offset: Option<i32>,
    pub has_time: bool,
}

impl Moment {
    pub fn now(utc: bool) -> Self {
        let zone = if utc { TimeZone::UTC } else { TimeZone::system() };
        let now = zone.to_datetime(jiff::Timestamp::now());
        let civil = now - SignedDuration::from_nanos(now.nanosecond().into());
        Self { civil, offset: None, has_time: true }
    }

    pub fn parse(stamp: &Timestamp) -> Result<Self> {
        let pieces = Pieces::parse(stamp.0.as_bytes()).map_err(Marker::error)?;
        let civil = pieces.date().to_datetime(pieces.time().unwrap_or_default());
        Ok(Self {
            civil,
            offset: pieces.to_numeric_offset().map(|offset| offset.seconds()),
            has_time: stamp.has_time(),
        })
    }

    pub fn timestamp(&self) -> Timestamp {
        Timestamp(self.iso_format("T").into())
    }

    fn time(&self) -> Time {
        Time { civil: self.civil, offset: self.offset }
    }

    pub fn microsecond(&self) -> i32 {
        self.time().microsecond()
    }

    pub fn iso_format(&self, separator: &str) -> String {
        if self.has_time { self.time().iso_format(separator) } else { self.civil.date().to_string() }
    }

    pub fn zone_name(&self) -> Option<String> {
        self.time().zone_name()
    }

    pub fn repr(&self) -> String {
        let civil = self.civil;
        let date = format!("{}, {}, {}", civil.year(), civil.month(), civil.day());
        if !self.has_time {
            return format!("datetime.date({date})");
        }
        let seconds = match (civil.second(), self.microsecond()) {
            (0, 0) => String::new(),
            (second, 0) => format!(", {second}"),
            (second, microsecond) => format!(", {second}, {microsecond}"),
        };
        let zone = match self.offset {
            None => String::new(),
            Some(0) => ", tzinfo=datetime.timezone.utc".into(),
            Some(offset) => {
                format!(", tzinfo=datetime.timezone({})", Duration(i128::from(offset) * SECOND).repr())
            }
        };
        format!("datetime.datetime({date}, {}, {}{seconds}{zone})", civil.hour(), civil.minute())
    }

    /// Microseconds since 1970. A time without a zone is local.
    pub fn epoch(&self) -> Result<i64> {
        let Some(offset) = self.offset else { return local_epoch(self.civil) };
        Ok(TimeZone::UTC.to_timestamp(self.civil).map_err(Marker::error)?.as_microsecond()
            - i64::from(offset) * 1_000_000)
    }

    /// Microseconds, or nothing where Python refuses to mix the two kinds.
    pub fn since(&self, other: &Self) -> Option<i128> {
        let is_alike = self.has_time == other.has_time && self.offset.is_some() == other.offset.is_some();
        let shift = i128::from(self.offset.unwrap_or(0) - other.offset.unwrap_or(0)) * SECOND;
        is_alike.then(|| self.civil.duration_since(other.civil).as_micros() - shift)
    }

    fn shifted(&self, by: Duration, sign: i128) -> Result<Object> {
        let microseconds = sign * if self.has_time { by.0 } else { by.days() * DAY };
        let shift = i64::try_from(microseconds).ok().map(SignedDuration::from_micros);
        match shift.and_then(|shift| self.civil.checked_add(shift).ok()).filter(|civil| civil.year() > 0) {
            Some(civil) => Ok(Object::Moment(Self { civil, ..*self })),
            None => fail!("date value out of range"),
        }
    }

    pub fn strftime(&self, format: &str) -> Result<String> {
        // The last days of the year 9999 have no timestamp.
        let seconds = if format.contains("%s") { local_epoch(self.civil)?.div_euclid(1_000_000) } else { 0 };
        self.time().strftime(format, seconds).map_err(Marker::error)
    }
}

fn local_epoch(civil: DateTime) -> Result<i64> {
    Ok(TimeZone::system().to_timestamp(civil).map_err(Marker::error)?.as_microsecond())
}

/// In microseconds.
#[derive(Clone, Copy)]
pub struct Duration(pub i128);

impl Duration {
    pub fn checked(microseconds: i128) -> Result<Object> {
        if (microseconds / DAY).abs() > 999_999_999 {
            fail!("a timedelta must be less than 1000000000 days");
        }
        Ok(Object::Duration(Self(microseconds)))
    }

    pub fn days(self) -> i128 {
        self.0.div_euclid(DAY)
    }

    pub fn seconds(self) -> i128 {
        self.0.rem_euclid(DAY) / SECOND
    }

    pub fn microseconds(self) -> i128 {
        self.0.rem_euclid(SECOND)
    }

    pub fn repr(self) -> String {
        let parts =
            [("days", self.days()), ("seconds", self.seconds()), ("microseconds", self.microseconds())];
        let parts: Vec<_> = parts
            .iter()
            .filter(|(_, count)| *count != 0)
            .map(|(unit, count)| format!("{unit}={count}"))
            .collect();
        format!("datetime.timedelta({})", if parts.is_empty() { "0".into() } else { parts.join(", ") })
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.days() {
            0 => {}
            days @ (1 | -1) => write!(out, "{days} day, ")?,
            days => write!(out, "{days} days, ")?,
        }
        let seconds = self.seconds();
        write!(out, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
        if self.microseconds() == 0 { Ok(()) } else { write!(out, ".{:06}", self.microseconds()) }
    }
}

impl Arithmetic {
    pub(super) fn times(self, left: &Object, right: &Object) -> Option<Result<Object>> {
        use Object::{Duration as Span, Moment as At};
        Some(match (self, left, right) {
            (Self::Subtract, At(left), At(right)) => Duration::checked(left.since(right)?),
            (Self::Subtract, At(moment), Span(by)) => moment.shifted(*by, -1),
            (Self::Add, At(moment), Span(by)) | (Self::Add, Span(by), At(moment)) => moment.shifted(*by, 1),
            (Self::Add | Self::Subtract | Self::Modulo, Span(left), Span(right)) => {
                self.scale(*left, &Object::Int(right.0))
            }
            (Self::Divide | Self::FloorDivide, Span(left), Span(right)) => {
                self.apply(&Object::Int(left.0), &Object::Int(right.0))
            }
            (Self::Multiply | Self::Divide | Self::FloorDivide, Span(span), by)
            | (Self::Multiply, by, Span(span))
                if by.number().is_some() =>
            {
                self.scale(*span, by)
            }
            _ => return None,
        })
    }

    fn scale(self, span: Duration, by: &Object) -> Result<Object> {
        match self.apply(&Object::Int(span.0), by)? {
            Object::Float(microseconds) => {
                Duration::checked(Number::Float(microseconds.round_ties_even()).truncate()?)
            }
            Object::Int(whole) => Duration::checked(whole),
            _ => Err(super::overflow()),
        }
    }
}
