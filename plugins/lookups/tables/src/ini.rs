mod file;

use drover_regex::{Flags, Regex};
use drover_sdk::{Context, Map, Result, Text, Value, bail, from_value};
use serde::Deserialize;

use self::file::Section;

#[derive(Deserialize)]
struct Options {
    file: String,
    section: String,
    r#type: String,
    re: bool,
    default: Value,
    case_sensitive: bool,
    allow_no_value: bool,
    interpolation: bool,
    encoding: String,
}

pub fn ini(terms: Vec<Text>, mut given: Map) -> Result<Vec<Value>> {
    let mut values = Vec::new();
    for term in terms {
        let key = take_options(&term, &mut given)?;
        let options: Options = from_value(given.clone().into())?;
        let text = crate::read(&options.file, &options.encoding)?;
        let found = Section::read(&text, &options).and_then(|section| search(&section, &key, &options));
        values.extend(found.context(&options.file)?);
    }
    Ok(values)
}

/// Gives the key. A word with no `=` goes on with the key or the value before it.
fn take_options(term: &str, options: &mut Map) -> Result<String> {
    let mut phrases = vec![String::new()];
    for word in term.split_whitespace() {
        phrases.extend(word.contains('=').then(String::new));
        phrases.last_mut().into_iter().for_each(|phrase| phrase.extend([word, " "]));
    }
    for (name, value) in phrases.iter().filter_map(|phrase| phrase.trim_end().split_once('=')) {
        crate::set(options, if name == "allow_none" { "allow_no_value" } else { name }, value)?;
    }
    match phrases[0].trim_end() {
        "" => bail!("No key to look up was provided as first term within string inline options: {term}"),
        key => Ok(key.to_owned()),
    }
}

fn search(section: &Section, key: &str, options: &Options) -> Result<Vec<Value>> {
    if !options.re {
        return Ok(crate::items(&section.get(key)?.unwrap_or_else(|| options.default.clone())));
    }
    let (pattern, mut values) = (Regex::new(key, Flags::default())?, Vec::new());
    for name in section.keys() {
        if pattern.match_start(name)?.is_some() {
            values.extend(section.get(name)?);
        }
    }
    Ok(values)
}
