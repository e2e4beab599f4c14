use drover_pytext::split_lines;

use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::methods;
use crate::object::{Dict, Object, check_size};
use drover_pytext::is_space;

fn changed(input: &Object, arguments: Arguments, change: impl Fn(&str) -> String) -> Result<Object> {
    arguments.none()?;
    Ok(input.same_kind(change(&input.to_text()?)))
}

pub fn lower(input: Object, arguments: Arguments) -> Result<Object> {
    changed(&input, arguments, str::to_lowercase)
}

pub fn upper(input: Object, arguments: Arguments) -> Result<Object> {
    changed(&input, arguments, str::to_uppercase)
}

pub fn capitalize(input: Object, arguments: Arguments) -> Result<Object> {
    changed(&input, arguments, methods::capitalize)
}

/// Unlike the method, this starts no word after an apostrophe or a digit.
pub fn title(input: Object, arguments: Arguments) -> Result<Object> {
    let ends_word = |character| is_space(character) || "-({[<".contains(character);
    let raised = |word: &str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_uppercase() + &rest.to_lowercase()
    };
    changed(&input, arguments, |text| text.split_inclusive(ends_word).map(raised).collect())
}

pub fn trim(input: Object, arguments: Arguments) -> Result<Object> {
    Ok(input.same_kind(methods::strip(&input.to_text()?, arguments)?))
}

pub fn center(input: Object, arguments: Arguments) -> Result<Object> {
    let [width] = arguments.bind(["width"])?;
    let positional = vec![width.value.unwrap_or(Object::Int(80))];
    methods::center(&input.to_text()?, Arguments { positional, keywords: Vec::new() })
}

pub fn replace(input: Object, arguments: Arguments) -> Result<Object> {
    methods::replace(&input.to_text()?, arguments, Object::to_text).map(Object::from)
}

pub fn format(input: Object, arguments: Arguments) -> Result<Object> {
    let operand = match arguments {
        Arguments { positional, keywords } if keywords.is_empty() => Object::tuple(positional),
        Arguments { positional, keywords } if positional.is_empty() => {
            keywords.into_iter().map(|(name, value)| (name.into(), value)).collect::<Dict>().into()
        }
        _ => fail!("can't handle positional and keyword arguments at the same time"),
    };
    crate::format::percent(&input.to_text()?, &operand).map(Object::from)
}

pub fn indent(input: Object, arguments: Arguments) -> Result<Object> {
    let [width, first, blank] = arguments.bind(["width", "first", "blank"])?;
    let indentation = match width.value {
        None => "    ".into(),
        Some(Object::Str(text)) => text.to_string(),
        Some(width) => " ".repeat(check_size(width.index()?.max(0) as usize)?),
    };
    let (first, blank) = (first.flag(false)?, blank.flag(false)?);
    // The added newline keeps a last empty line.
    let (text, mut out) = (format!("{}\n", input.text()?), String::new());
    for (index, line) in split_lines(&text).into_iter().enumerate() {
        let is_indented = if index == 0 { first } else { blank || !line.is_empty() };
        out.extend([if index > 0 { "\n" } else { "" }, if is_indented { &indentation } else { "" }, line]);
        check_size(out.len())?;
    }
    Ok(input.same_kind(out))
}

pub fn truncate(input: Object, arguments: Arguments) -> Result<Object> {
    let [length, cuts_words, end, leeway] = arguments.bind(["length", "killwords", "end", "leeway"])?;
    let (length, leeway) = (length.integer()?.unwrap_or(255), leeway.integer()?.unwrap_or(5));
    let end = end.text()?.unwrap_or_else(|| "...".into());
    let room = length.saturating_sub(end.chars().count() as i64);
    if room < 0 || leeway < 0 {
        fail!("the length must hold '{end}', and the leeway can't be negative");
    }
    if input.length()? as i64 <= length.saturating_add(leeway) {
        return Ok(input);
    }
    let kept: String = input.text()?.chars().take(room as usize).collect();
    let whole_words = kept.rsplit_once(' ').map_or(&*kept, |(before, _)| before);
    Ok(format!("{}{end}", if cuts_words.flag(false)? { &kept } else { whole_words }).into())
}

pub fn word_count(input: Object, arguments: Arguments) -> Result<Object> {
    arguments.none()?;
    Ok(input.to_text()?.split(|character| !is_word(character)).filter(|word| !word.is_empty()).count().into())
}

/// A regular expression's `\w`.
pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
