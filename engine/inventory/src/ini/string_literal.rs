/// Reads the Python string that `text` starts with, and returns it with what follows.
pub fn read(text: &str) -> Option<(String, &str)> {
    let (prefix, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let is_raw = match prefix.to_ascii_lowercase().as_str() {
        "" | "u" | "b" => false,
        "r" | "br" | "rb" => true,
        _ => return None,
    };
    let quote = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| rest.starts_with(quote))?;
    let mut characters = rest[quote.len()..].chars();
    let mut string = String::new();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(quote) {
            return Some((string, rest));
        }
        match characters.next()? {
            '\\' if is_raw => string.extend(['\\', characters.next()?]),
            '\\' => {
                let (character, length) = escape(characters.as_str())?;
                string.push(character);
                characters = characters.as_str()[length..].chars();
            }
            character => string.push(character),
        }
    }
}

/// What follows a backslash stands for, and its length. An unknown escape keeps its backslash.
fn escape(text: &str) -> Option<(char, usize)> {
    let code = |start: usize, end: usize, radix| {
        let digits = text.get(start..end).filter(|digits| !digits.starts_with('+'))?;
        Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, end))
    };
    let character = match text.chars().next()? {
        '0'..='7' => return code(0, text.chars().take(3).take_while(|c| c.is_digit(8)).count(), 8),
        'x' => return code(1, 3, 16),
        'u' => return code(1, 5, 16),
        'U' => return code(1, 9, 16),
        'N' => return None,
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        itself @ ('\\' | '\'' | '"') => itself,
        _ => return Some(('\\', 0)),
    };
    Some((character, 1))
}
