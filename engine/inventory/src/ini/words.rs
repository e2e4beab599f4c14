use drover_value::{Diagnostic, Result};

/// Splits a host's line as Python's `shlex` does. Unlike in a shell, `#` starts a comment even in
/// the middle of a word, and inside double quotes a backslash escapes only `"` and itself.
pub fn split(line: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        let literal = match (quote, character) {
            (None, '#') => break,
            (None, ' ' | '\t') => {
                words.extend(word.take());
                continue;
            }
            (None, '"' | '\'') | (Some('"'), '"') | (Some('\''), '\'') => {
                quote = quote.xor(Some(character));
                None
            }
            (None, '\\') => Some(characters.next().ok_or_else(|| {
                Diagnostic::new("the line ends with a backslash")
                    .hint("a host and its variables go on one line")
            })?),
            (Some('"'), '\\') => characters.next_if(|next| matches!(next, '"' | '\\')).or(Some('\\')),
            _ => Some(character),
        };
        word.get_or_insert_default().extend(literal);
    }
    if let Some(quote) = quote {
        return Err(Diagnostic::new(format!("the quote {quote} is not closed")));
    }
    words.extend(word);
    Ok(words)
}
