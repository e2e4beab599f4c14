use csv_core::{ReadFieldResult, ReaderBuilder};
use drover_sdk::{Context, Map, Result, Text, Value, bail, from_value, log};
use serde::Deserialize;

#[derive(Deserialize)]
struct Options {
    file: String,
    delimiter: String,
    col: isize,
    keycol: isize,
    #[serde(default)]
    default: Value,
    encoding: String,
}

pub fn csvfile(mut terms: Vec<Text>, mut given: Map) -> Result<Vec<Value>> {
    if terms.is_empty() {
        terms.push(Text::default());
    }
    let mut values = Vec::new();
    for term in terms {
        let key = take_options(&term, &mut given)?;
        if key.is_empty() {
            bail!("Search key is required but was not found");
        }
        let options: Options = from_value(given.clone().into())?;
        let found =
            search(&crate::read(&options.file, &options.encoding)?, &key, &options).context(&options.file)?;
        values.extend(found.map_or_else(|| crate::items(&options.default), |field| vec![field.into()]));
    }
    Ok(values)
}

/// Gives the rest of the term. Quotes in that are part of the key.
fn take_options(term: &str, options: &mut Map) -> Result<String> {
    let mut quote = None;
    let separates = |character| {
        if matches!(character, '"' | '\'') && quote.is_none_or(|open| open == character) {
            quote = quote.xor(Some(character));
        }
        character == ' ' && quote.is_none()
    };
    let mut key = Vec::new();
    for word in term.split(separates) {
        match word.split_once('=') {
            Some((name, value)) if !name.is_empty() && !name.ends_with('\\') => {
                let bare =
                    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote));
                crate::set(options, name, bare.unwrap_or(value))?;
            }
            _ => key.push(word.replace(r"\=", "=")),
        }
    }
    Ok(key.join(" ").trim().to_owned())
}

fn search(text: &str, key: &str, options: &Options) -> Result<Option<String>> {
    let delimiter = match (options.delimiter.as_bytes(), options.delimiter.strip_prefix(r"\x")) {
        (b"TAB" | br"\t", _) => b'\t',
        ([byte], _) => *byte,
        (_, Some(digits)) => u8::from_str_radix(digits, 16)?,
        _ => bail!("the delimiter must be one ASCII character, not '{}'", options.delimiter),
    };
    if !text.trim().is_empty() && !text.as_bytes().contains(&delimiter) && options.col != 0 {
        log::warning(&format!(
            "{} has no {:?} in it: is that its delimiter?",
            options.file,
            char::from(delimiter)
        ));
    }
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut buffer, mut filled, mut row) =
        (text.as_bytes(), vec![0; text.len() + 1], 0, Vec::new());
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match result {
            ReadFieldResult::End => return Ok(None),
            ReadFieldResult::Field { record_end } => {
                row.push(str::from_utf8(&buffer[..std::mem::take(&mut filled)])?.to_owned());
                if record_end && column(&row, options.keycol)? == key {
                    return Ok(Some(column(&row, options.col)?.to_owned()));
                } else if record_end {
                    row.clear();
                }
            }
            _ => {}
        }
    }
}

fn column(row: &[String], number: isize) -> Result<&str> {
    let position =
        if number < 0 { row.len().checked_add_signed(number) } else { Some(number.unsigned_abs()) };
    let field = position.and_then(|position| row.get(position)).map(String::as_str);
    field.with_context(|| format!("the row that starts with '{}' has no column {number}", row[0]))
}
