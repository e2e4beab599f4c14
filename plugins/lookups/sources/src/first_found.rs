use drover_files::path;
use drover_sdk::{Result, Value, bail, error, project};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Options {
    #[serde(default)]
    files: Value,
    #[serde(default)]
    paths: Value,
    skip: bool,
}

/// The names to try. A dictionary among the terms replaces `paths` and `skip` for all that follows.
struct Search {
    candidates: Vec<String>,
    paths: Vec<String>,
    skip: bool,
}

pub fn first_found(terms: Vec<Value>, options: Options) -> Result<Vec<String>> {
    let paths = names(options.paths, PATH_SEPARATORS)?;
    let mut search = Search { candidates: Vec::new(), paths, skip: options.skip };
    if terms.is_empty() {
        search.add_files(options.files)?;
    }
    terms.into_iter().try_for_each(|term| search.add_term(term))?;
    let folder = folder_for(&project::task_action().unwrap_or_default());
    match search.candidates.iter().find_map(|name| project::find_file(folder, name).ok()) {
        Some(path) => Ok(vec![path]),
        None if search.skip => Ok(Vec::new()),
        None => Err(error!("No file was found when using first_found.")
            .hint(format!("it tried {}; `skip: true` allows for none", Value::from(search.candidates)))),
    }
}

fn folder_for(action: &str) -> &'static str {
    let folders = [("template", "templates"), ("var", "vars")];
    folders.into_iter().find(|(word, _)| action.contains(word)).map_or("files", |(_, folder)| folder)
}

const FILE_SEPARATORS: &[char] = &[',', ';'];
const PATH_SEPARATORS: &[char] = &[',', ';', ':'];

impl Search {
    fn add_term(&mut self, term: Value) -> Result<()> {
        match term {
            Value::List(terms) => terms.into_iter().try_for_each(|term| self.add_term(term)),
            Value::Map(mut options) => {
                self.paths = names(options.remove("paths").unwrap_or_default(), PATH_SEPARATORS)?;
                self.skip = skips(options.remove("skip").unwrap_or_default())?;
                self.add_files(options.remove("files").unwrap_or_default())
            }
            Value::Str(_) | Value::Marker(_) => self.add_files(Value::List(vec![term])),
            other => bail!(
                "Invalid term supplied. A string, dict or list is required, not '{}'.",
                other.type_name()
            ),
        }
    }

    fn add_files(&mut self, files: Value) -> Result<()> {
        let files = names(files, FILE_SEPARATORS)?;
        if self.paths.is_empty() {
            self.candidates.extend_from_slice(&files);
        }
        for directory in &self.paths {
            self.candidates.extend(files.iter().map(|file| path::join(directory, file)));
        }
        Ok(())
    }
}

fn skips(flag: Value) -> Result<bool> {
    if flag.is_null() || flag.is_undefined() {
        return Ok(false);
    }
    flag.to_flag().ok_or_else(|| flag.unexpected("a boolean for skip"))
}

/// Undefined names are left out, so that `{{ ansible_distribution }}.yml` may precede a default.
fn names(value: Value, separators: &[char]) -> Result<Vec<String>> {
    let mut found = Vec::new();
    match value {
        Value::Str(text) => {
            text.split(',').for_each(|item| found.extend(item.trim().split(separators).map(String::from)))
        }
        Value::List(items) => {
            for item in items {
                match item {
                    Value::Str(text) => found.extend(text.split(separators).map(String::from)),
                    other => found.extend(names(other, separators)?),
                }
            }
        }
        _ if value.is_null() || value.is_undefined() => {}
        other => return Err(other.unexpected("a file's name or a list of them")),
    }
    Ok(found)
}
