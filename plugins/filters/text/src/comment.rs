use drover_sdk::{Result, Text, error};
use serde::Deserialize;

const MOST_REPEATS: usize = 10_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    newline: Option<String>,
    beginning: Option<Text>,
    prefix: Option<Text>,
    prefix_count: Option<Text>,
    decoration: Option<String>,
    postfix: Option<String>,
    postfix_count: Option<Text>,
    end: Option<Text>,
}

pub fn comment(text: String, style: String, options: Options) -> Result<String> {
    let (beginning, decoration, end) = match style.as_str() {
        "plain" => ("", "# ", ""),
        "erlang" => ("", "% ", ""),
        "c" => ("", "// ", ""),
        "cblock" => ("/*", " * ", " */"),
        "xml" => ("<!--", " - ", "-->"),
        _ => return Err(error!("Invalid style '{style}'.").hint("use plain, erlang, c, cblock or xml")),
    };
    let newline = options.newline.as_deref().unwrap_or("\n");
    let decoration = options.decoration.as_deref().unwrap_or(decoration);
    let (bare, end) = (decoration.trim_end(), options.end.as_deref().unwrap_or(end));
    let line = |text: &str| if text.is_empty() { String::new() } else { [text, newline].concat() };

    let prefix = options.prefix.as_deref().unwrap_or(bare);
    let prefix = if prefix == newline { newline.to_owned() } else { line(prefix) };
    let body = decoration.to_owned() + &text.replace(newline, &[newline, decoration].concat());
    let parts = [
        line(options.beginning.as_deref().unwrap_or(beginning)),
        prefix.repeat(count(options.prefix_count)?),
        body.replace(&[decoration, newline].concat(), &[bare, newline].concat()),
        [newline, options.postfix.as_deref().unwrap_or(bare)].concat().repeat(count(options.postfix_count)?),
        if end.is_empty() { String::new() } else { [newline, end].concat() },
    ];
    Ok(parts.concat())
}

fn count(given: Option<Text>) -> Result<usize> {
    let Some(Text(given)) = given else { return Ok(1) };
    let count = given.parse::<isize>().map(|count| count.max(0).unsigned_abs()).ok();
    count
        .filter(|count| *count <= MOST_REPEATS)
        .ok_or_else(|| error!("a count must be a number up to {MOST_REPEATS}, not {given}"))
}
