//! The string methods that cut text apart.

use drover_pytext::{End, is_space, split_lines};

use crate::arguments::Arguments;
use crate::marker::{Marker, Result, fail};
use crate::object::Object;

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

pub fn split(text: &str, arguments: Arguments, from: End) -> Result<Object> {
    let [separator, limit] = arguments.bind(["sep", "maxsplit"])?;
    let parts = drover_pytext::split(text, separator.text()?.as_deref(), limit.integer()?, from);
    Ok(parts.ok_or_else(|| Marker::error("empty separator"))?.into_iter().collect())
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

pub fn partition(text: &str, arguments: Arguments, from: End) -> Result<Object> {
    let [separator] = arguments.bind(["sep"])?;
    let separator = &*separator.required_text()?;
    let around = |(before, after)| [before, separator, after];
    let parts = match from {
        _ if separator.is_empty() => fail!("empty separator"),
        End::Left => text.split_once(separator).map_or([text, "", ""], around),
        End::Right => text.rsplit_once(separator).map_or(["", "", text], around),
    };
    Ok(Object::tuple(parts.map(Object::from)))
}
