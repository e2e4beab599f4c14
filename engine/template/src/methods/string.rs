//! The methods of `str` and `bytes`.

use std::sync::Arc;

use drover_value::{Text, Value};

use drover_pytext::{End, is_space};

use super::split;
use super::{Methods, case};
use crate::arguments::Arguments;
use crate::format;
use crate::marker::{Marker, Result, fail};
use crate::object::{Dict, Object, check_size};

pub const METHODS: Methods<Text> = &[
    ("split", |text, arguments| split::split(text, arguments, End::Left)),
    ("rsplit", |text, arguments| split::split(text, arguments, End::Right)),
    ("splitlines", |text, arguments| split::lines(text, arguments)),
    ("partition", |text, arguments| split::partition(text, arguments, End::Left)),
    ("rpartition", |text, arguments| split::partition(text, arguments, End::Right)),
    ("strip", |text, arguments| Ok(split::strip(text, arguments)?.into())),
    ("lstrip", |text, arguments| Ok(text.trim_start_matches(split::stripped(arguments)?).into())),
    ("rstrip", |text, arguments| Ok(text.trim_end_matches(split::stripped(arguments)?).into())),
    ("startswith", |text, arguments| has_affix(text, arguments, |text, prefix| text.starts_with(prefix))),
    ("endswith", |text, arguments| has_affix(text, arguments, |text, suffix| text.ends_with(suffix))),
    ("removeprefix", |text, arguments| {
        Ok(text.strip_prefix(&**arguments.one("prefix")?.text()?).unwrap_or(text).into())
    }),
    ("removesuffix", |text, arguments| {
        Ok(text.strip_suffix(&**arguments.one("suffix")?.text()?).unwrap_or(text).into())
    }),
    ("find", |text, arguments| Ok(find(text, arguments, End::Left)?.unwrap_or(Object::Int(-1)))),
    ("rfind", |text, arguments| Ok(find(text, arguments, End::Right)?.unwrap_or(Object::Int(-1)))),
    ("index", |text, arguments| find(text, arguments, End::Left)?.ok_or_else(not_found)),
    ("rindex", |text, arguments| find(text, arguments, End::Right)?.ok_or_else(not_found)),
    ("count", count),
    ("replace", |text, arguments| Ok(replace(text, arguments, |part| part.text().cloned())?.into())),
    ("join", join),
    ("format", format),
    ("format_map", |text, arguments| Ok(format::braces(text, &[], &arguments.one("mapping")?)?.into())),
    ("lower", |text, arguments| plain(arguments, text.to_lowercase())),
    ("upper", |text, arguments| plain(arguments, text.to_uppercase())),
    ("capitalize", |text, arguments| plain(arguments, case::capitalize(text))),
    ("title", |text, arguments| plain(arguments, case::title(text))),
    ("swapcase", |text, arguments| plain(arguments, case::swap(text))),
    ("casefold", |text, arguments| plain(arguments, case::fold(text))),
    ("islower", |text, arguments| plain(arguments, case::is_lower(text))),
    ("isupper", |text, arguments| plain(arguments, case::is_upper(text))),
    ("istitle", |text, arguments| plain(arguments, case::is_title(text))),
    ("isalpha", |text, arguments| plain(arguments, is_all(text, char::is_alphabetic))),
    ("isalnum", |text, arguments| plain(arguments, is_all(text, char::is_alphanumeric))),
    ("isdecimal", |text, arguments| plain(arguments, is_all(text, |digit| digit.is_ascii_digit()))),
    ("isdigit", |text, arguments| plain(arguments, is_all(text, |digit| digit.is_ascii_digit()))),
    ("isnumeric", |text, arguments| plain(arguments, is_all(text, char::is_numeric))),
    ("isspace", |text, arguments| plain(arguments, is_all(text, is_space))),
    ("isascii", |text, arguments| plain(arguments, text.is_ascii())),
    ("isprintable", |text, arguments| plain(arguments, text.chars().all(is_printable))),
    ("isidentifier", |text, arguments| plain(arguments, is_identifier(text))),
    ("ljust", |text, arguments| justify(text, arguments, |_, _| 0)),
    ("rjust", |text, arguments| justify(text, arguments, |missing, _| missing)),
    ("center", |text, arguments| center(text, arguments)),
    ("zfill", zero_fill),
    ("expandtabs", expand_tabs),
    ("maketrans", |_, arguments| translation_table(arguments)),
    ("translate", translate),
    ("encode", encode),
];

pub const BYTES: Methods<Arc<[u8]>> = &[
    ("decode", decode),
    ("hex", |bytes, arguments| {
        plain(arguments, bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
    }),
];

fn plain(arguments: Arguments, result: impl Into<Object>) -> Result<Object> {
    arguments.none().map(|()| result.into())
}

fn is_all(text: &str, test: fn(char) -> bool) -> bool {
    !text.is_empty() && text.chars().all(test)
}

fn is_printable(character: char) -> bool {
    character == '\\' || !drover_pytext::repr_str(&character.to_string()).contains('\\')
}

fn is_identifier(text: &str) -> bool {
    !text.starts_with(char::is_numeric)
        && is_all(text, |character| character == '_' || character.is_alphanumeric())
}

fn not_found() -> Marker {
    Marker::error("substring not found")
}

/// What is sought, and the part of the text between the bounds with its position, if there is one.
fn search(text: &str, arguments: Arguments) -> Result<(Object, Option<(&str, usize)>)> {
    let [sought, start, end] = arguments.bind(["sub", "start", "end"])?;
    let (sought, start, end) = (sought.required()?, start.integer()?, end.integer()?);
    if start.or(end).is_none() {
        return Ok((sought, Some((text, 0))));
    }
    let length = text.chars().count();
    let place = |bound: i64| if bound < 0 { (bound + length as i64).max(0) } else { bound } as usize;
    let (start, end) = (start.map_or(0, place), end.map_or(length, place).min(length));
    let byte = |position| text.char_indices().nth(position).map_or(text.len(), |(at, _)| at);
    Ok((sought, (start <= end).then(|| (&text[byte(start)..byte(end)], start))))
}

fn has_affix(text: &str, arguments: Arguments, test: fn(&str, &str) -> bool) -> Result<Object> {
    let (sought, part) = search(text, arguments)?;
    for affix in
        if let Object::Tuple(tuple) = &sought { &tuple.items[..] } else { std::slice::from_ref(&sought) }
    {
        let affix = affix.as_text().ok_or_else(|| affix.refuse("must be str or a tuple of str, not '{}'"))?;
        if part.is_some_and(|(part, _)| test(part, affix)) {
            return Ok(true.into());
        }
    }
    Ok(false.into())
}

fn find(text: &str, arguments: Arguments, from: End) -> Result<Option<Object>> {
    let (sought, part) = search(text, arguments)?;
    let sought = sought.text()?.as_str();
    Ok(part.and_then(|(part, start)| {
        let at = if from == End::Left { part.find(sought) } else { part.rfind(sought) }?;
        Some((start + part[..at].chars().count()).into())
    }))
}

fn count(text: &Text, arguments: Arguments) -> Result<Object> {
    let (sought, part) = search(text, arguments)?;
    let sought = sought.text()?.as_str();
    Ok(part.map_or(0, |(part, _)| part.matches(sought).count()).into())
}

/// The method takes only strings, where the filter takes anything.
pub fn replace(text: &str, arguments: Arguments, read: fn(&Object) -> Result<Text>) -> Result<String> {
    let [old, new, count] = arguments.bind(["old", "new", "count"])?;
    let (old, new) = (read(&old.required()?)?, read(&new.required()?)?);
    let most = count.integer()?.and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX);
    check_size(text.matches(&*old).take(most).count().saturating_mul(new.len()))?;
    Ok(text.replacen(&*old, &new, most))
}

fn join(separator: &Text, arguments: Arguments) -> Result<Object> {
    let items = arguments.one("iterable")?.items()?;
    let parts = items.iter().map(|item| item.text().map(Text::as_str)).collect::<Result<Vec<_>>>()?;
    check_size(parts.iter().map(|part| part.len() + separator.len()).sum())?;
    Ok(parts.join(separator).into())
}

fn format(text: &Text, arguments: Arguments) -> Result<Object> {
    let named: Dict = arguments.keywords.into_iter().map(|(name, value)| (name.into(), value)).collect();
    Ok(format::braces(text, &arguments.positional, &named.into())?.into())
}

pub fn center(text: &str, arguments: Arguments) -> Result<Object> {
    // Python puts the odd character on the left only when the width is odd too.
    justify(text, arguments, |missing, width| missing / 2 + (missing & width & 1))
}

fn justify(text: &str, arguments: Arguments, on_left: fn(usize, usize) -> usize) -> Result<Object> {
    let [width, fill] = arguments.bind(["width", "fillchar"])?;
    let width = check_size(width.required()?.index()?.max(0) as usize)?;
    let fill = fill.text()?.unwrap_or_else(|| " ".into());
    if fill.chars().count() != 1 {
        fail!("The fill character must be exactly one character long");
    }
    let missing = width.saturating_sub(text.chars().count());
    let left = on_left(missing, width);
    Ok(format!("{}{text}{}", fill.repeat(left), fill.repeat(missing - left)).into())
}

fn zero_fill(text: &Text, arguments: Arguments) -> Result<Object> {
    let width = check_size(arguments.one("width")?.index()?.max(0) as usize)?;
    let (sign, digits) = text.split_at(text.starts_with(['+', '-']).into());
    Ok(format!("{sign}{}{digits}", "0".repeat(width.saturating_sub(text.chars().count()))).into())
}

fn expand_tabs(text: &Text, arguments: Arguments) -> Result<Object> {
    let [size] = arguments.bind(["tabsize"])?;
    let size = size.integer()?.unwrap_or(8).max(0) as usize;
    check_size(text.matches('\t').count().saturating_mul(size))?;
    let (mut out, mut column) = (String::new(), 0usize);
    for character in text.chars() {
        let (shown, count) = match character {
            '\t' => (' ', column.checked_rem(size).map_or(0, |used| size - used)),
            other => (other, 1),
        };
        out.extend(std::iter::repeat_n(shown, count));
        column = if matches!(character, '\n' | '\r') { 0 } else { column + count };
    }
    Ok(out.into())
}

fn translation_table(arguments: Arguments) -> Result<Object> {
    let [from, to, deleted] = arguments.bind(["x", "y", "z"])?;
    let code = |character: char| Value::from(u32::from(character));
    let (from, Some(to)) = (from.required()?, to.text()?) else {
        fail!("drover needs two strings of equal length")
    };
    if from.length()? != to.chars().count() {
        fail!("the first two arguments must have equal length");
    }
    let table: Dict =
        from.text()?.chars().zip(to.chars()).map(|(from, to)| (code(from), (to as usize).into())).collect();
    deleted
        .text()?
        .iter()
        .flat_map(|text| text.chars())
        .for_each(|character| table.insert(code(character), Object::None));
    Ok(table.into())
}

fn translate(text: &Text, arguments: Arguments) -> Result<Object> {
    let table = arguments.one("table")?;
    if !table.is_mapping() {
        return Err(table.refuse("the table must be a dict, not '{}'"));
    }
    let mut out = String::new();
    for character in text.chars() {
        match table.entry(&u32::from(character).into()) {
            None => out.push(character),
            Some(Object::None) => {}
            Some(code @ Object::Int(_)) => out += &format::percent("%c", &code)?,
            Some(other) => out += other.text()?,
        }
    }
    Ok(out.into())
}

enum Encoding {
    Utf8,
    /// One byte for each character below this code.
    Narrow(u32),
}

/// The encoding, and what stands for something that doesn't fit it: nothing if that is an error.
fn encoding(arguments: Arguments, replacement: &'static str) -> Result<(Encoding, Option<&'static str>)> {
    let [encoding, errors] = arguments.bind(["encoding", "errors"])?;
    let encoding = match encoding.text()?.map(|name| name.to_lowercase().replace(['-', '_'], "")).as_deref() {
        None | Some("utf8") => Encoding::Utf8,
        Some("ascii" | "usascii") => Encoding::Narrow(0x80),
        Some("latin1" | "iso88591") => Encoding::Narrow(0x100),
        Some(other) => fail!("drover knows utf-8, ascii and latin-1, but not '{other}'"),
    };
    match errors.text()?.as_deref() {
        None | Some("strict") => Ok((encoding, None)),
        Some("ignore") => Ok((encoding, Some(""))),
        Some("replace") => Ok((encoding, Some(replacement))),
        Some(other) => fail!("drover knows the error handlers strict, ignore and replace, but not '{other}'"),
    }
}

fn encode(text: &Text, arguments: Arguments) -> Result<Object> {
    let (Encoding::Narrow(limit), substitute) = encoding(arguments, "?")? else {
        return Ok(Object::Bytes(text.as_bytes().into()));
    };
    let mut bytes = Vec::new();
    for character in text.chars() {
        match substitute {
            _ if u32::from(character) < limit => bytes.push(character as u8),
            Some(substitute) => bytes.extend(substitute.bytes()),
            None => fail!("can't encode the character '{character}'"),
        }
    }
    Ok(Object::Bytes(bytes.into()))
}

fn decode(bytes: &Arc<[u8]>, arguments: Arguments) -> Result<Object> {
    let (encoding, substitute) = encoding(arguments, "\u{fffd}")?;
    let substitute = || substitute.ok_or_else(|| Marker::error("the bytes aren't valid in this encoding"));
    let mut out = String::new();
    if let Encoding::Narrow(limit) = encoding {
        for &byte in bytes.iter() {
            if u32::from(byte) < limit { out.push(byte.into()) } else { out += substitute()? }
        }
    } else {
        for chunk in bytes.utf8_chunks() {
            out.extend([chunk.valid(), if chunk.invalid().is_empty() { "" } else { substitute()? }]);
        }
    }
    Ok(out.into())
}
