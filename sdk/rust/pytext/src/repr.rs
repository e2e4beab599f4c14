/// `repr()` of a float: the shortest digits that read back, in exponent form outside 1e-4..1e16.
pub fn repr_float(number: f64) -> String {
    if number.is_nan() {
        return "nan".to_owned();
    }
    let text = format!("{number:?}");
    match text.split_once('e') {
        Some((digits, exponent)) => match exponent.strip_prefix('-') {
            Some(magnitude) => format!("{digits}e-{magnitude:0>2}"),
            None => format!("{digits}e+{exponent:0>2}"),
        },
        None => text,
    }
}

/// `repr()` of a string.
pub fn repr_str(text: &str) -> String {
    quoted(text.chars(), is_printable)
}

/// `repr()` of bytes.
pub fn repr_bytes(bytes: &[u8]) -> String {
    let characters = bytes.iter().copied().map(char::from);
    format!("b{}", quoted(characters, |c| matches!(c, ' '..='~')))
}

fn quoted(characters: impl Iterator<Item = char> + Clone, printable: fn(char) -> bool) -> String {
    let has = |quote| characters.clone().any(|c| c == quote);
    let quote = if has('\'') && !has('"') { '"' } else { '\'' };
    let mut out = String::from(quote);
    for c in characters {
        match c {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == quote || c == '\\' => out.extend(['\\', c]),
            _ if printable(c) => out.push(c),
            ..='\u{ff}' => out.push_str(&format!("\\x{:02x}", u32::from(c))),
            ..='\u{ffff}' => out.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => out.push_str(&format!("\\U{:08x}", u32::from(c))),
        }
    }
    out.push(quote);
    out
}

/// Rust and Python escape the same Unicode categories. Rust adds a combining mark, but only at
/// the start of a string, so the character is asked about in second place.
fn is_printable(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    String::from_iter([' ', c]).escape_debug().count() == 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats() {
        let numbers = [1.0, 0.0001, 0.00001, 1e15, 1e16, -1.5e300, f64::INFINITY, f64::NAN];
        let expected = ["1.0", "0.0001", "1e-05", "1000000000000000.0", "1e+16", "-1.5e+300", "inf", "nan"];
        assert_eq!(numbers.map(repr_float), expected);
    }

    #[test]
    fn strings_choose_their_quote() {
        assert_eq!(repr_str("it's"), r#""it's""#);
        assert_eq!(repr_str("'\""), r#"'\'"'"#);
        assert_eq!(repr_str("e\u{301}\u{a0}\u{200b}\0\n"), "'e\u{301}\\xa0\\u200b\\x00\\n'");
        assert_eq!(repr_bytes(b"a\xe9"), r"b'a\xe9'");
    }
}
