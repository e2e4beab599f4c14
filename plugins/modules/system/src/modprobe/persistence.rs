//! The files that load a module at boot, and give it its parameters.

use std::collections::BTreeSet;

use drover_files::{Attributes, directory, path};
use drover_sdk::Result;
use drover_sdk::fs::{self, Links};

use crate::{read_text, write_text};

const LOADED: &str = "/etc/modules-load.d";
const OPTIONS: &str = "/etc/modprobe.d";

pub struct Edit {
    path: String,
    text: String,
}

impl Edit {
    pub fn apply(&self) -> Result<()> {
        directory::create_all(path::parent(&self.path), &Attributes::default())?;
        write_text(&self.path, &self.text)
    }
}

pub fn enable(name: &str, parameters: &str) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    if !read_all(LOADED)?.iter().any(|file| file.text.lines().any(|line| loads(line, name))) {
        edits.push(own_file(LOADED, name, &format!("{name}\n"), |line| loads(line, name))?);
    }
    let files = read_all(OPTIONS)?;
    let set = files.iter().flat_map(|file| file.text.lines()).filter_map(|line| parameter(line, name));
    if BTreeSet::from_iter(set) != BTreeSet::from_iter(split(parameters)) {
        let is_option = |line: &str| parameter(line, name).is_some();
        let lines = Vec::from_iter(split(parameters).map(|parameter| format!("options {name} {parameter}")));
        edits.extend(comment_out(files, is_option));
        edits.push(own_file(OPTIONS, name, &(lines.join("\n") + "\n"), is_option)?);
    }
    Ok(edits)
}

pub fn disable(name: &str) -> Result<Vec<Edit>> {
    let mut edits = comment_out(read_all(LOADED)?, |line| loads(line, name));
    edits.extend(comment_out(read_all(OPTIONS)?, |line| parameter(line, name).is_some()));
    Ok(edits)
}

/// Splits at the spaces outside double quotes, and keeps the quotes.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let is_gap = move |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && character.is_whitespace()
    };
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn words(line: &str) -> Vec<&str> {
    split(line).take_while(|word| !word.starts_with(['#', ';'])).collect()
}

fn loads(line: &str, name: &str) -> bool {
    words(line) == [name]
}

/// As in Ansible, a line with several parameters is someone else's.
fn parameter<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    match words(line)[..] {
        ["options", module, parameter] if module == name => Some(parameter),
        _ => None,
    }
}

/// Each file that the system reads, as it is.
fn read_all(folder: &str) -> Result<Vec<Edit>> {
    let mut files = Vec::new();
    if directory::is_directory(folder) {
        for entry in fs::list_directory(folder)? {
            let path = path::join(folder, &entry.name);
            if path.ends_with(".conf") && fs::find(&path, Links::Follow)?.is_some_and(|found| found.is_file())
            {
                files.push(Edit { text: read_text(&path)?, path });
            }
        }
    }
    Ok(files)
}

fn comment_out(mut files: Vec<Edit>, applies: impl Fn(&str) -> bool) -> Vec<Edit> {
    files.retain(|file| file.text.lines().any(&applies));
    for file in &mut files {
        let lines = file.text.split_inclusive('\n');
        file.text = lines.flat_map(|line| [if applies(line) { "#" } else { "" }, line]).collect();
    }
    files
}

/// The file named for the module, with `lines` in place of those that it had for this purpose.
fn own_file(folder: &str, name: &str, lines: &str, is_replaced: impl Fn(&str) -> bool) -> Result<Edit> {
    let path = format!("{folder}/{name}.conf");
    let old = read_text(&path)?;
    let kept =
        old.lines().filter(|line| !line.trim().is_empty() && !is_replaced(line.trim_start_matches('#')));
    Ok(Edit { text: kept.flat_map(|line| [line, "\n"]).chain([lines]).collect(), path })
}
