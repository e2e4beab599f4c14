use drover_sdk::pytext::{self, End};
use drover_sdk::{Context, Result, Value};

/// The spelling is that of Python's `shlex.quote`, since it ends up in files that are compared.
pub fn quote(value: Value) -> Result<String> {
    let text = if value.is_null() { String::new() } else { value.into_text()? };
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_@%+=:,./-".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        return Ok(text);
    }
    Ok(format!("'{}'", text.replace('\'', r#"'"'"'"#)))
}

pub fn split(text: String, separator: Option<String>, most: Option<i64>) -> Result<Vec<String>> {
    let parts = pytext::split(&text, separator.as_deref(), most, End::Left).context("empty separator")?;
    Ok(parts.into_iter().map(String::from).collect())
}
