//! The string methods that cut text apart.

use drover_pytext::split_lines;

use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::object::Object;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum From {
    Left,
    Right,
}

/// Python also counts the four ASCII separators.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

pub fn strip(text: &str, arguments: Arguments) -> Result<&str> {
    Ok(text.trim_matches(stripped(arguments)?))
}

/// Which characters the `strip` methods take away.
pub fn stripped(arguments: Arguments) -> Result<impl Fn(char) -> bool> {
    let [characters] = arguments.bind(["chars"])?;
    let characters = characters.text()?;
    Ok(move |character| {
        characters.as_ref().map_or_else(|| is_space(character), |set| set.contains(character))
    })
}

pub fn split(text: &str, arguments: Arguments, from: From) -> Result<Object> {
    let [separator, limit] = arguments.bind(["sep", "maxsplit"])?;
    let most =
        limit.integer()?.and_then(|limit| usize::try_from(limit).ok()).map_or(usize::MAX, |limit| limit + 1);
    let mut parts = match (separator.text()?.as_deref(), from) {
        (Some(""), _) => fail!("empty separator"),
        (Some(separator), From::Left) => text.splitn(most, separator).collect(),
        (Some(separator), From::Right) => text.rsplitn(most, separator).collect(),
        (None, _) => words(text, most, from),
    };
    if from == From::Right {
        parts.reverse();
    }
    Ok(parts.into_iter().collect())
}

fn words(mut rest: &str, most: usize, from: From) -> Vec<&str> {
    let mut words = Vec::new();
    loop {
        rest = if from == From::Left {
            rest.trim_start_matches(is_space)
        } else {
            rest.trim_end_matches(is_space)
        };
        let cut = match from {
            From::Left => rest.split_once(is_space),
            From::Right => rest.rsplit_once(is_space).map(|(rest, word)| (word, rest)),
        };
        let Some((word, remaining)) = cut.filter(|_| words.len() + 1 < most) else { break };
        words.push(word);
        rest = remaining;
    }
    words.extend(Some(rest).filter(|rest| !rest.is_empty()));
    words
}

pub fn lines(text: &str, arguments: Arguments) -> Result<Object> {
    let [keep_ends] = arguments.bind(["keepends"])?;
    let lines = split_lines(text);
    if !keep_ends.flag(false)? {
        return Ok(lines.into_iter().collect());
    }
    let starts = lines.iter().map(|line| line.as_ptr().addr() - text.as_ptr().addr());
    Ok(starts.clone().zip(starts.skip(1).chain([text.len()])).map(|(start, end)| &text[start..end]).collect())
}

pub fn partition(text: &str, arguments: Arguments, from: From) -> Result<Object> {
    let [separator] = arguments.bind(["sep"])?;
    let separator = &*separator.required_text()?;
    let around = |(before, after)| [before, separator, after];
    let parts = match from {
        _ if separator.is_empty() => fail!("empty separator"),
        From::Left => text.split_once(separator).map_or([text, "", ""], around),
        From::Right => text.rsplit_once(separator).map_or(["", "", text], around),
    };
    Ok(Object::tuple(parts.map(Object::from)))
}
