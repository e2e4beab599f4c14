//! Ansible's one-line arguments: `src=a dest="b c" mode={{ mode }}`.

use drover_value::{Diagnostic, Map, Result, Text};

/// What may be given as `key=value` amid a command's own text.
const COMMAND_OPTIONS: [&str; 7] =
    ["chdir", "creates", "executable", "removes", "stdin", "stdin_add_newline", "strip_empty_ends"];

/// The pairs, and whatever text is left. Both keep the line's trust.
pub fn parse_key_values(line: &Text) -> Result<(Map, Option<Text>)> {
    let (words, balanced) = split(line);
    if !balanced {
        return Err(Diagnostic::new("A quote or template is left open in these key=value arguments.")
            .at(line.origin())
            .hint("close it, or write the arguments as a mapping"));
    }
    Ok(collect(line, &words, |_| true))
}

/// The same for a command, where `a=b` is part of the command unless `a` is an option.
pub(crate) fn parse_command(line: &Text) -> (Map, Option<Text>) {
    collect(line, &split(line).0, |key| COMMAND_OPTIONS.contains(&key))
}

struct Word<'a> {
    /// The spaces and line ends before it.
    gap: &'a str,
    text: &'a str,
    /// Where its first `=` outside quotes and templates is.
    equals: Option<usize>,
}

fn collect(line: &Text, words: &[Word], is_key: impl Fn(&str) -> bool) -> (Map, Option<Text>) {
    let (mut pairs, mut rest) = (Map::new(), String::new());
    let mut continued = false;
    for word in words {
        let pair = word.equals.map(|at| (&word.text[..at], &word.text[at + 1..]));
        match pair.filter(|(key, _)| is_key(key)) {
            Some((key, value)) => {
                pairs.insert(line.derive(key), line.derive(unescape(unquote(value.trim()))));
                // Two lines of a script stay two lines when an option between them is taken out.
                rest.extend(
                    word.gap.matches('\n').filter(|_| !rest.is_empty() && !continued).collect::<Vec<_>>(),
                );
            }
            None if word.text == "\\" => {}
            None if rest.is_empty() => rest += word.text,
            None if continued => rest += &(word.gap.replacen('\n', " ", 1) + word.text),
            None => rest += &(word.gap.to_owned() + word.text),
        }
        continued = word.text == "\\";
    }
    (pairs, Some(line.derive(rest.as_str())).filter(|_| !rest.trim().is_empty()))
}

/// Splits at spaces and line ends outside quotes and templates, and says whether all were closed.
/// The last word is empty if the line ends in a gap.
fn split(line: &str) -> (Vec<Word<'_>>, bool) {
    let (mut words, mut rest, mut balanced) = (Vec::new(), line, true);
    while !rest.is_empty() {
        let (gap, tail) = rest.split_at(rest.len() - rest.trim_start_matches([' ', '\n']).len());
        let (length, equals, closed) = measure(tail.as_bytes());
        words.push(Word { gap, text: &tail[..length], equals });
        (rest, balanced) = (&tail[length..], closed);
    }
    (words, balanced)
}

/// The first word's length, the place of its `=`, and whether it closes all that it opens.
fn measure(text: &[u8]) -> (usize, Option<usize>, bool) {
    let (mut quote, mut depth, mut equals) = (None, 0_usize, None);
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let escaped = at > 0 && text[at - 1] == b'\\';
        let outside = quote.is_none() && depth == 0;
        match (byte, text.get(at + 1)) {
            (b' ' | b'\n', _) if outside => break,
            (b'=', _) if outside && at > 0 && !escaped => equals = equals.or(Some(at)),
            (b'"' | b'\'', _) if !escaped && quote.is_none() => quote = Some(byte),
            (b'"' | b'\'', _) if !escaped && quote == Some(byte) => quote = None,
            (b'{', Some(b'{' | b'%' | b'#')) => (depth, at) = (depth + 1, at + 1),
            (b'}' | b'%' | b'#', Some(b'}')) if depth > 0 => (depth, at) = (depth - 1, at + 1),
            _ => {}
        }
        at += 1;
    }
    (at, equals, quote.is_none() && depth == 0)
}

fn unquote(value: &str) -> &str {
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}

/// Python's backslash escapes. Any other backslash stays, so regular expressions survive.
fn unescape(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        plain += before;
        plain.push(character);
        rest = &after[length..];
    }
    plain + rest
}

/// The character that `text` spells after a backslash, and the length of its spelling.
fn escape(text: &str) -> Option<(char, usize)> {
    let hexadecimal = |digits: usize| {
        let spelled =
            text.get(1..=digits).filter(|spelled| spelled.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        Some((char::from_u32(u32::from_str_radix(spelled, 16).ok()?)?, digits + 1))
    };
    match text.chars().next()? {
        'x' => hexadecimal(2),
        'u' => hexadecimal(4),
        'U' => hexadecimal(8),
        letter => {
            "\\'\"\x07\x08\x0c\n\r\t\x0b".chars().nth("\\'\"abfnrtv".find(letter)?).map(|plain| (plain, 1))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use drover_value::{Origin, Value};

    fn shown((pairs, rest): (Map, Option<Text>)) -> String {
        format!("{} {:?}", Value::from(pairs), Value::from(rest))
    }

    #[test]
    fn pairs() {
        for (line, expected) in [
            ("a=1 b='x y' c=\"z\"", "{'a': '1', 'b': 'x y', 'c': 'z'} None"),
            ("a={{ x | default('p q') }}/y b=", "{'a': \"{{ x | default('p q') }}/y\", 'b': ''} None"),
            ("a=b=c\n d=é", "{'a': 'b=c', 'd': 'é'} None"),
            (r"a='x\ty\d\x41'", r"{'a': 'x\ty\\dA'} None"),
            (r#"a="say \"hi\"""#, r#"{'a': 'say "hi"'} None"#),
            ("{{ 'a' if x == 1 else 'b' }}.yml", "{} \"{{ 'a' if x == 1 else 'b' }}.yml\""),
            ("file.yml name=x", "{'name': 'x'} 'file.yml'"),
        ] {
            assert_eq!(shown(parse_key_values(&line.into()).unwrap()), expected, "{line}");
        }
    }

    #[test]
    fn an_open_quote_is_refused() {
        assert!(parse_key_values(&"a='b c=d".into()).is_err());
    }

    #[test]
    fn commands_keep_their_text() {
        for (line, expected) in [
            ("A=1 make  -j2 chdir=/src all", "{'chdir': '/src'} 'A=1 make  -j2 all'"),
            ("echo 'creates=x' \\n", r#"{} "echo 'creates=x' \\n""#),
            ("one\n  two\n", r"{} 'one\n  two\n'"),
            ("one \\\n  two", "{} 'one   two'"),
            ("one\nchdir=/ two", r"{'chdir': '/'} 'one\n two'"),
            ("echo # it's fine", r#"{} "echo # it's fine""#),
        ] {
            assert_eq!(shown(parse_command(&line.into())), expected, "{line}");
        }
    }

    #[test]
    fn trust_is_kept_and_never_gained() {
        let trusted = Text::trusted("a={{ b }}", Origin::labelled("test"));
        let is_template =
            |line| parse_key_values(line).unwrap().0.get("a").unwrap().as_text().unwrap().is_template();
        assert!(is_template(&trusted));
        assert!(!is_template(&"a={{ b }}".into()));
    }
}
