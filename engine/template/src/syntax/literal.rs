//! String literals. minijinja's escapes are JSON's, so backslashes are hidden from its lexer.

use std::iter::Peekable;
use std::str::Chars;

use super::SyntaxError;

/// Each character beside its stand-in: a noncharacter, which Unicode sets aside for such use.
const MASKS: [(char, char); 3] = [('\\', '\u{fdd0}'), ('\'', '\u{fdd1}'), ('"', '\u{fdd2}')];

/// Hides each backslash and any quote that it escapes, and makes every line ending `\n`.
pub fn mask(text: &str) -> Result<String, SyntaxError> {
    if let Some(at) = text.find(MASKS.map(|(_, mask)| mask)) {
        let line = text[..at].matches('\n').count() as u32 + 1;
        return Err(SyntaxError::new("the noncharacters U+FDD0 to U+FDD2 are reserved", line));
    }
    let mut escaped = false;
    let hide = |character| {
        let hides = escaped || character == '\\';
        escaped = !escaped && character == '\\';
        MASKS.iter().find(|(plain, _)| hides && *plain == character).map_or(character, |(_, mask)| *mask)
    };
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").chars().map(hide).collect())
}

pub fn unmask(text: &str, newline: &str) -> String {
    let show =
        |character| MASKS.iter().find(|(_, mask)| *mask == character).map_or(character, |(plain, _)| *plain);
    text.chars().map(show).collect::<String>().replace('\n', newline)
}

/// Works out Python's escapes. An unknown one stays as it is, as regular expressions need.
pub fn unescape(text: &str) -> Result<String, String> {
    let mut result = String::with_capacity(text.len());
    let mut rest = text.chars().peekable();
    while let Some(character) = rest.next() {
        if character != '\\' {
            result.push(character);
        } else if rest.next_if_eq(&'\n').is_none() {
            result.push(escape(&mut rest)?);
        }
    }
    Ok(result)
}

fn escape(rest: &mut Peekable<Chars>) -> Result<char, String> {
    if rest.peek().is_some_and(|digit| digit.is_digit(8)) {
        let digits = std::iter::from_fn(|| rest.next_if(|digit| digit.is_digit(8))?.to_digit(8));
        return Ok(char::from_u32(digits.take(3).fold(0, |code, digit| code * 8 + digit)).unwrap_or_default());
    }
    let Some(kind) = rest.next_if(|kind| "\\'\"abfnrtvxuUN".contains(*kind)) else { return Ok('\\') };
    let length = match kind {
        'a' => return Ok('\x07'),
        'b' => return Ok('\x08'),
        'f' => return Ok('\x0c'),
        'n' => return Ok('\n'),
        'r' => return Ok('\r'),
        't' => return Ok('\t'),
        'v' => return Ok('\x0b'),
        'N' => return named(rest),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        itself => return Ok(itself),
    };
    let code = (0..length).try_fold(0, |code, _| Some(code * 16 + rest.next()?.to_digit(16)?));
    code.and_then(char::from_u32)
        .ok_or_else(|| format!(r"\{kind} needs {length} hex digits that name a character"))
}

fn named(rest: &mut Peekable<Chars>) -> Result<char, String> {
    rest.next_if_eq(&'{').ok_or(r"\N needs a character's name in braces")?;
    let name = String::from_iter(rest.take_while(|letter| *letter != '}'));
    unicode_names2::character(&name).ok_or_else(|| format!("no Unicode character is named '{name}'"))
}
