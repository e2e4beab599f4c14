use drover_value::Text;

use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::object::Object;
use drover_pytext::is_space;

const ENTITIES: &[(&str, char)] = &[
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", '\u{a0}'),
    ("copy", '©'),
    ("reg", '®'),
    ("trade", '™'),
    ("ndash", '–'),
    ("mdash", '—'),
    ("hellip", '…'),
    ("euro", '€'),
];

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('\'', "&#39;")
        .replace('"', "&#34;")
}

/// The value as HTML, which markup already is.
pub fn escaped(value: &Object) -> Result<Text> {
    match value {
        Object::Markup(text) => Ok(text.clone()),
        other => Ok(escape(&other.to_text()?).into()),
    }
}

pub fn force_escape(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    Ok(Object::Markup(escape(&input.to_text()?).into()))
}

pub fn strip_tags(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    let text = without(&without(&input.to_text()?, "<!--", "-->"), "<", ">");
    let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).map(unescape).collect();
    Ok(words.join(" ").into())
}

fn without(mut rest: &str, open: &str, close: &str) -> String {
    let mut out = String::new();
    while let Some((before, inside)) = rest.split_once(open)
        && let Some((_, after)) = inside.split_once(close)
    {
        out += before;
        rest = after;
    }
    out + rest
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |out, piece| {
        match piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest))) {
            Some((character, rest)) => out + &format!("{character}{rest}"),
            None => out + "&" + piece,
        }
    })
}

fn entity(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, character)| *character);
    };
    char::from_u32(
        number
            .strip_prefix(['x', 'X'])
            .map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16))
            .ok()?,
    )
}

pub fn xml_attributes(input: Object, arguments: Arguments) -> Result<Object> {
    let [leading_space] = arguments.bind(["autospace"])?;
    let mut out = String::new();
    for (key, value) in
        input.entries()?.iter().filter(|(_, value)| !matches!(value, Object::None | Object::Blank))
    {
        if key
            .text()?
            .contains(|character: char| character.is_ascii_whitespace() || "/>=".contains(character))
        {
            fail!("Invalid character in attribute name: {}", key.repr()?);
        }
        out += &format!(" {}=\"{}\"", escaped(key)?, escaped(value)?);
    }
    Ok(if leading_space.flag(true)? { &out } else { out.trim_start() }.into())
}
