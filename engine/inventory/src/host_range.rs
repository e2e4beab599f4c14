//! Host names with ranges, such as `web[01:20]` and `db-[a:f:2]`.

use drover_value::{Diagnostic, Result};

/// How many hosts one name may stand for.
pub const MOST_HOSTS: usize = 100_000;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn expand(pattern: &str) -> Result<Vec<String>> {
    let invalid = |cause: &str| {
        Diagnostic::new(format!("the range in '{pattern}' {cause}"))
            .hint("write a range as in web[1:9], web[01:20], web[0:8:2] or db-[a:f]")
    };
    let mut pieces = pattern.split('[');
    let mut names = vec![pieces.next().unwrap_or_default().to_owned()];
    for piece in pieces {
        let (range, rest) = piece.split_once(']').ok_or_else(|| invalid("has no `]`"))?;
        let items = items(range).map_err(invalid)?;
        if items.len() * names.len() > MOST_HOSTS {
            return Err(Diagnostic::new(format!("'{pattern}' stands for more than {MOST_HOSTS} hosts")));
        }
        let extend = |name| items.iter().map(move |item| format!("{name}{item}{rest}"));
        names = names.iter().flat_map(extend).collect();
    }
    Ok(names)
}

/// At most one more than [`MOST_HOSTS`].
fn items(range: &str) -> Result<Vec<String>, &'static str> {
    let (first, last, step) = match range.split(':').collect::<Vec<_>>()[..] {
        [_, ""] | [_, "", _] => return Err("has no end"),
        [first, last] => (first, last, "1"),
        [first, last, step] => (first, last, step),
        _ => return Err("needs a start and an end"),
    };
    let step = step.trim().parse().ok().filter(|&step| step > 0).ok_or("needs a step of 1 or more")?;
    let first = if first.is_empty() { "0" } else { first };
    if let (Some(from), Some(to)) = (LETTERS.find(first), LETTERS.find(last)) {
        let letters = LETTERS.get(from..=to).filter(|_| from <= to).ok_or("ends before it starts")?;
        return Ok(letters.chars().step_by(step).map(String::from).collect());
    }
    let (Ok(from), Ok(to)) = (first.trim().parse::<u64>(), last.trim().parse::<u64>()) else {
        return Err("must run between two numbers or two letters");
    };
    let width = if first.starts_with('0') { first.len() } else { 1 };
    if width > 1 && width != last.len() || width > usize::from(u8::MAX) {
        return Err("has leading zeros, so its start and end need equally many digits");
    }
    Ok((from..=to).step_by(step).take(MOST_HOSTS + 1).map(|number| format!("{number:0width$}")).collect())
}
