//! YAML 1.1's dates and times.

use std::ops::RangeInclusive;

/// Without a time, the month and the day need both their digits.
pub fn looks_like_one(text: &str) -> bool {
    Stamp::scan(text).is_some_and(|stamp| stamp.time.is_some() || text.len() == "2000-01-01".len())
}

/// The timestamp as Python's `isoformat()` spells it, unless there is no such day or time.
pub fn read(text: &str) -> Option<String> {
    let Stamp { year, month, day, time } = Stamp::scan(text)?;
    if year == 0 || !(1..=days_in(year, month)).contains(&day) {
        return None;
    }
    let time = time.map_or(Some(String::new()), Time::spell)?;
    Some(format!("{year:04}-{month:02}-{day:02}{time}"))
}

fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

struct Stamp {
    year: u32,
    month: u32,
    day: u32,
    time: Option<Time>,
}

struct Time {
    hour: u32,
    minute: u32,
    second: u32,
    microsecond: u32,
    /// Minutes east of UTC.
    offset: Option<i32>,
}

impl Stamp {
    fn scan(text: &str) -> Option<Self> {
        let mut rest = Rest(text);
        let (year, month, day) = (rest.number(4..=4)?, rest.after('-', 1..=2)?, rest.after('-', 1..=2)?);
        let has_time = rest.skip('T') || rest.skip('t') || rest.skip_blanks();
        let time = if has_time { Some(Time::scan(&mut rest)?) } else { None };
        rest.0.is_empty().then_some(Self { year, month, day, time })
    }
}

impl Time {
    fn scan(rest: &mut Rest<'_>) -> Option<Self> {
        let (hour, minute, second) = (rest.number(1..=2)?, rest.after(':', 2..=2)?, rest.after(':', 2..=2)?);
        let fraction = if rest.skip('.') { rest.digits() } else { "" };
        let microsecond = format!("{fraction:0<6.6}").parse().ok()?;
        let offset = if rest.0.is_empty() { None } else { Some(rest.offset()?) };
        Some(Self { hour, minute, second, microsecond, offset })
    }

    fn spell(self) -> Option<String> {
        let Self { hour, minute, second, microsecond, offset } = self;
        if hour > 23 || minute > 59 || second > 59 || offset.is_some_and(|offset| offset.abs() >= 24 * 60) {
            return None;
        }
        let mut text = format!("T{hour:02}:{minute:02}:{second:02}");
        if microsecond > 0 {
            text += &format!(".{microsecond:06}");
        }
        if let Some(offset) = offset {
            let sign = if offset < 0 { '-' } else { '+' };
            text += &format!("{sign}{:02}:{:02}", offset.abs() / 60, offset.abs() % 60);
        }
        Some(text)
    }
}

/// What is left to scan.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn skip(&mut self, expected: char) -> bool {
        self.0.strip_prefix(expected).map(|rest| self.0 = rest).is_some()
    }

    fn skip_blanks(&mut self) -> bool {
        let before = self.0.len();
        self.0 = self.0.trim_start_matches([' ', '\t']);
        self.0.len() < before
    }

    fn digits(&mut self) -> &'a str {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        self.0 = rest;
        digits
    }

    fn number(&mut self, width: RangeInclusive<usize>) -> Option<u32> {
        Some(self.digits()).filter(|digits| width.contains(&digits.len()))?.parse().ok()
    }

    fn after(&mut self, separator: char, width: RangeInclusive<usize>) -> Option<u32> {
        self.skip(separator).then(|| self.number(width))?
    }

    fn offset(&mut self) -> Option<i32> {
        self.skip_blanks();
        if self.skip('Z') {
            return Some(0);
        }
        let sign = if self.skip('-') { -1 } else { self.skip('+').then_some(1)? };
        let hours = self.number(1..=2)?;
        let minutes = if self.skip(':') { self.number(2..=2)? } else { 0 };
        Some(sign * (hours * 60 + minutes) as i32)
    }
}
