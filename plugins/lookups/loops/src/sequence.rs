use drover_sdk::{Context, Result, bail, error};
use serde::Deserialize;

use crate::MOST_ITEMS;
use crate::number_format::NumberFormat;

#[derive(Clone, Deserialize)]
pub struct Sequence {
    start: i64,
    end: Option<i64>,
    count: Option<i64>,
    stride: i64,
    format: String,
}

pub fn sequence(terms: Vec<String>, options: Sequence) -> Result<Vec<String>> {
    if terms.is_empty() && options.end.or(options.count).is_some() {
        return options.numbers();
    }
    let mut numbers = Vec::new();
    for term in terms {
        let mut sequence = options.clone();
        for (key, value) in short_form(&term).map_or_else(|| long_form(&term), Ok)? {
            sequence.set(&key, value)?;
        }
        numbers.extend(sequence.numbers()?);
    }
    Ok(numbers)
}

/// `[start-]end[/stride][:format]`
fn short_form(term: &str) -> Option<Vec<(String, String)>> {
    fn split(text: &str, separator: char) -> (&str, Option<&str>) {
        text.split_once(separator).map_or((text, None), |(before, after)| (before, Some(after)))
    }
    let (numbers, format) = split(term, ':');
    let (range, stride) = split(numbers, '/');
    let (start, end) = range.split_once('-').map_or((None, range), |(start, end)| (Some(start), end));
    let parts = [("start", start), ("end", Some(end)), ("stride", stride), ("format", format)];
    let parts = parts.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.to_owned())));
    (!numbers.contains('=')).then(|| parts.collect())
}

fn long_form(term: &str) -> Result<Vec<(String, String)>> {
    let unreadable =
        || error!("can't read the sequence '{term}'").hint("write it as `start=1 end=5` or `1-5`");
    let pair = |word: &String| word.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()));
    shlex::split(term).and_then(|words| words.iter().map(pair).collect()).ok_or_else(unreadable)
}

impl Sequence {
    fn set(&mut self, key: &str, value: String) -> Result<()> {
        let whole = value.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'));
        let number = whole.map_or(value.as_str(), |(digits, _)| digits).parse().ok();
        let number =
            number.with_context(|| format!("{key} has an invalid value: '{value}' is not an integer"));
        match key {
            "start" => self.start = number?,
            "end" => self.end = Some(number?),
            "count" => self.count = Some(number?),
            "stride" => self.stride = number?,
            "format" => self.format = value,
            _ => bail!("unrecognized arguments to with_sequence: ['{key}']"),
        }
        Ok(())
    }

    fn numbers(&self) -> Result<Vec<String>> {
        let format = NumberFormat::parse(&self.format)
            .with_context(|| format!("bad formatting string: {}", self.format))?;
        let (start, stride) = (i128::from(self.start), i128::from(self.stride));
        let end = match (self.end, self.count) {
            (None, None) => bail!("must specify count or end in with_sequence"),
            (Some(_), Some(_)) => bail!("can't specify both count and end in with_sequence"),
            (None, Some(0)) => return Ok(Vec::new()),
            // Counting down, Ansible overshoots `count`, and playbooks may have come to allow for it.
            (None, Some(count)) => start + i128::from(count) * stride - 1,
            (Some(end), None) => end.into(),
        };
        let steps = match stride {
            0 => return Ok(Vec::new()),
            1.. if end < start => bail!("to count backwards make stride negative"),
            ..0 if end > start => bail!("to count forward don't make stride negative"),
            _ => (end - start) / stride,
        };
        if steps >= MOST_ITEMS as i128 {
            bail!("the sequence would have more than {MOST_ITEMS} items");
        }
        Ok((0..=steps).map(|step| format.apply(start + step * stride)).collect())
    }
}
