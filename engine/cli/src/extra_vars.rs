use std::path::Path;

use drover_document::Loader;
use drover_playbook::parse_key_values;
use drover_value::{Author, Diagnostic, Layering, Map, Origin, Result, Text, Value};

/// Reads each `--extra-vars`. A later one wins.
pub fn read(flags: &[String], loader: &Loader, layering: Layering) -> Result<Map> {
    let mut variables = Map::new();
    for flag in flags {
        layering.lay(&mut variables, &read_one(flag, loader)?);
    }
    Ok(variables)
}

fn read_one(flag: &str, loader: &Loader) -> Result<Map> {
    if let Some(path) = flag.strip_prefix('@') {
        return loader.load_variables(Path::new(path), &Author::Operator);
    }
    let refuse = || {
        Diagnostic::new("An --extra-vars is neither key=value nor a mapping.")
            .hint("quote a value that has spaces, and put '@' before a file's name")
    };
    if flag.starts_with(['{', '[']) {
        return match loader.parse(&Origin::new("<--extra-vars>", flag.to_owned(), Author::Operator))? {
            Value::Map(variables) => Ok(variables),
            _ => Err(refuse()),
        };
    }
    match parse_key_values(&Text::trusted(flag, Origin::labelled("--extra-vars")))? {
        (variables, None) => Ok(variables),
        (_, Some(_)) => Err(refuse()),
    }
}
