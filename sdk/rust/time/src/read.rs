//! jiff's own reader is stricter: it fills in no missing fields, and never tries a shorter number.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use jiff::ToSpan;
use jiff::civil::{Date, ISOWeekDate, Weekday};

use crate::{Error, Time};

const MONTHS: &str = "january february march april may june july august september october november december";
const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const DIRECTIVES: &str = "aAbBdfGHIjmMpSuUVwWyYzZ";

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Literal(char),
    Space,
    Field(char),
}

/// Each directive's number.
type Fields = BTreeMap<char, i32>;

impl Time {
    pub fn strptime(text: &str, format: &str) -> Result<Self, Error> {
        let mut fields = Fields::new();
        match follow(&steps(format)?, text, &mut fields) {
            Some("") => assemble(&fields),
            Some(rest) => Err(Error::Remains(rest.into())),
            None => Err(Error::Mismatch { text: text.into(), format: format.into() }),
        }
    }
}

fn steps(format: &str) -> Result<Vec<Step>, Error> {
    let (mut found, mut rest) = (Vec::new(), format.chars());
    while let Some(character) = rest.next() {
        match (character, if character == '%' { rest.next() } else { None }) {
            ('%', Some('%')) => found.push(Step::Literal('%')),
            ('%', Some('c')) => found.extend(steps("%a %b %d %H:%M:%S %Y")?),
            ('%', Some('x')) => found.extend(steps("%m/%d/%y")?),
            ('%', Some('X')) => found.extend(steps("%H:%M:%S")?),
            ('%', Some(letter)) if DIRECTIVES.contains(letter) => found.push(Step::Field(letter)),
            ('%', other) => return Err(Error::BadDirective(other.unwrap_or('%').into())),
            _ if character.is_whitespace() => found.push(Step::Space),
            _ => found.push(Step::Literal(character)),
        }
    }
    found.dedup_by(|next, previous| (*next, *previous) == (Step::Space, Step::Space));
    let is_repeated = |letter: &char| found.iter().filter(|step| **step == Step::Field(*letter)).count() > 1;
    DIRECTIVES.chars().find(is_repeated).map_or(Ok(()), |letter| Err(Error::Repeated(letter)))?;
    Ok(found)
}

/// What is left of the text after the first reading that fits all the steps.
fn follow<'t>(steps: &[Step], mut text: &'t str, fields: &mut Fields) -> Option<&'t str> {
    for (position, step) in steps.iter().enumerate() {
        text = match *step {
            Step::Literal(wanted) => text.strip_prefix(|next: char| next.eq_ignore_ascii_case(&wanted))?,
            Step::Space => text.strip_prefix(char::is_whitespace)?.trim_start(),
            Step::Field(letter) => {
                return readings(letter, text).into_iter().find_map(|(number, length)| {
                    fields.insert(letter, number);
                    follow(&steps[position + 1..], &text[length..], fields)
                });
            }
        };
    }
    Some(text)
}

/// Each number that the text may start with, and its length, the longest first.
fn readings(letter: char, text: &str) -> Vec<(i32, usize)> {
    let numbers = |widths: RangeInclusive<usize>, range: RangeInclusive<i32>| {
        let read = |width| Some((digits(text, width).filter(|number| range.contains(number))?, width));
        Vec::from_iter(widths.rev().filter_map(read))
    };
    let names = |names: &str, most: usize| {
        let names = names.split(' ').map(|name| &name[..name.len().min(most)]).zip(1..);
        let starts =
            |name: &str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        Vec::from_iter(names.filter(|(name, _)| starts(name)).map(|(name, number)| (number, name.len())))
    };
    match letter {
        'Y' | 'G' => numbers(4..=4, 1..=9999),
        'y' => numbers(2..=2, 0..=99),
        'm' | 'I' => numbers(1..=2, 1..=12),
        'd' => match text.strip_prefix(' ') {
            Some(rest) => Vec::from_iter(digits(rest, 1).map(|day| (day, 2))),
            None => numbers(1..=2, 1..=31),
        },
        'j' => numbers(1..=3, 1..=366),
        'H' => numbers(1..=2, 0..=23),
        'M' => numbers(1..=2, 0..=59),
        'S' => numbers(1..=2, 0..=61),
        'f' => {
            let scale = |(number, width): (i32, usize)| (number * 10i32.pow(9 - width as u32), width);
            numbers(1..=6, 0..=999_999).into_iter().map(scale).collect()
        }
        'U' | 'W' | 'V' => numbers(1..=2, 0..=53),
        'w' => numbers(1..=1, 0..=6),
        'u' => numbers(1..=1, 1..=7),
        'a' => names(DAYS, 3),
        'A' => names(DAYS, usize::MAX),
        'b' => names(MONTHS, 3),
        'B' => names(MONTHS, usize::MAX),
        'p' => names("am pm", 2),
        'Z' => names("utc gmt", 3),
        _ => Vec::from_iter(offset(text)),
    }
}

fn digits(text: &str, width: usize) -> Option<i32> {
    text.get(..width).filter(|start| start.bytes().all(|byte| byte.is_ascii_digit()))?.parse().ok()
}

fn offset(text: &str) -> Option<(i32, usize)> {
    if text.starts_with('Z') {
        return Some((0, 1));
    }
    let rest = text.strip_prefix(['+', '-'])?;
    let hours = digits(rest, 2).filter(|hours| *hours < 24)?;
    let minutes_at = if rest[2..].starts_with(':') { 3 } else { 2 };
    let seconds = hours * 3600 + digits(&rest[minutes_at..], 2).filter(|minutes| *minutes < 60)? * 60;
    Some((if text.starts_with('-') { -seconds } else { seconds }, minutes_at + 3))
}

fn assemble(fields: &Fields) -> Result<Time, Error> {
    let field = |letters: &str| letters.chars().find_map(|letter| fields.get(&letter).copied());
    let afternoon = if field("p") == Some(2) { 12 } else { 0 };
    let hour = field("I").map(|hour| hour % 12 + afternoon).or(field("H"));
    let [hour, minute, second] = [hour, field("M"), field("S")].map(|part| part.unwrap_or(0) as i8);
    let time = jiff::civil::Time::new(hour, minute, second, field("f").unwrap_or(0))?;

    let short_year = field("y").map(|year| year + if year < 69 { 2000 } else { 1900 });
    let new_year = Date::new(field("Y").or(short_year).unwrap_or(1900) as i16, 1, 1)?;
    let weekday = field("aAuw").map(|day| Weekday::from_sunday_zero_offset(day as i8 % 7)).transpose()?;
    let date = match (field("G").zip(field("V")), field("j"), field("UW"), weekday) {
        (Some((year, week)), None, _, Some(day)) => ISOWeekDate::new(year as i16, week as i8, day)?.date(),
        _ if field("GV").is_some() => return Err(Error::IncompleteWeek),
        (_, Some(day), ..) => new_year.checked_add((day - 1).days())?,
        (_, _, Some(week), Some(day)) => {
            let first_day = if field("U").is_some() { Weekday::Sunday } else { Weekday::Monday };
            let [into_week, lead] = [day, new_year.weekday()].map(|day| i32::from(day.since(first_day)));
            let week_start = if week == 0 { -lead } else { (7 - lead) % 7 + 7 * (week - 1) };
            new_year.checked_add((week_start + into_week).days())?
        }
        _ => Date::new(new_year.year(), field("mbB").unwrap_or(1) as i8, field("d").unwrap_or(1) as i8)?,
    };
    Ok(Time { civil: date.to_datetime(time), offset: field("z") })
}
