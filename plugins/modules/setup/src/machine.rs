//! Asking the machine. A fact that can't be had is left out, so failures here are `None`.

use drover_files::{Ran, Tool, path};
use drover_sdk::fs::{self, Links};

/// A file's text, without the space around it.
pub fn read(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).trim_start_matches('\u{feff}').trim().to_owned())
}

pub fn exists(path: &str) -> bool {
    fs::stat(path, Links::Follow).is_ok()
}

/// The names in a directory, sorted.
pub fn list(directory: &str) -> Vec<String> {
    let mut names: Vec<_> =
        fs::list_directory(directory).into_iter().flatten().map(|entry| entry.name).collect();
    names.sort_unstable();
    names
}

/// The last part of what a link points to.
pub fn linked_name(link: &str) -> Option<String> {
    Some(path::file_name(&fs::read_link(link).ok()?).to_owned())
}

/// What a program prints, if it is there and succeeds.
pub fn output(name: &str, arguments: &[&str]) -> Option<String> {
    output_of(&Tool::find(name)?, arguments)
}

pub fn output_of(tool: &Tool, arguments: &[&str]) -> Option<String> {
    let ran = tool.with(arguments).run().ok().filter(Ran::succeeded)?;
    Some(ran.stdout.trim().to_owned())
}

/// The keys and values of lines such as `model name : x`.
pub fn fields(text: &str, separator: char) -> impl Iterator<Item = (&str, &str)> {
    text.lines()
        .filter_map(move |line| line.split_once(separator))
        .map(|(key, value)| (key.trim(), value.trim()))
}

/// The first value of a key.
pub fn field<'a>(text: &'a str, separator: char, key: &str) -> Option<&'a str> {
    fields(text, separator).find(|(name, _)| *name == key).map(|(_, value)| value)
}

/// The last value of a shell variable, as `os-release` sets them.
pub fn variable<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    fields(text, '=').filter(|(key, _)| *key == name).last().map(|(_, value)| value.trim_matches(['"', '\'']))
}
