use drover_sdk::{Result, bail};

/// The parser recurses at each operator and bracket.
const MOST_OPERATORS: usize = 500;

/// Quotes each literal that isn't JSON. Python's library takes `` `web` `` for a string, and playbooks rely on it.
pub fn prepare(expression: &str) -> Result<String> {
    let (mut prepared, mut rest, mut operators) = (String::new(), expression, 0);
    loop {
        let (plain, quoted) = rest.split_at(rest.find(['`', '\'', '"']).unwrap_or(rest.len()));
        operators += plain.matches(['.', '[', '{', '(', '|', '&', '!', '<', '>', '=']).count();
        if operators > MOST_OPERATORS {
            bail!("the query has over {MOST_OPERATORS} operators");
        }
        prepared += plain;
        let Some(length) = quoted_length(quoted) else { return Ok(prepared + quoted) };
        let inner = &quoted[1..length - 1];
        if quoted.starts_with('`')
            && serde_json::from_str::<serde::de::IgnoredAny>(&inner.replace(r"\`", "`")).is_err()
        {
            prepared += &format!("`\"{}\"`", inner.trim_start());
        } else {
            prepared += &quoted[..length];
        }
        rest = &quoted[length..];
    }
}

/// With both of its quotes.
fn quoted_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next()?;
    loop {
        match characters.next()? {
            (_, '\\') => drop(characters.next()),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}
