//! A `.repo` file, read and written as Python's `configparser` does.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use drover_sdk::{Result, error};

const DEFAULTS: &str = "DEFAULT";

pub struct Section {
    pub name: String,
    pub options: Vec<(String, String)>,
}

#[derive(Default)]
pub struct RepositoryFile {
    defaults: Vec<(String, String)>,
    pub sections: Vec<Section>,
}

impl RepositoryFile {
    pub fn parse(text: &str) -> Result<Self> {
        let mut sections = Vec::<Section>::new();
        let mut option_indent = 0;
        for (index, line) in text.lines().enumerate() {
            let (content, indent) = (line.trim(), line.len() - line.trim_start().len());
            let open_value = sections.last_mut().and_then(|section| section.options.last_mut());
            match open_value {
                _ if content.starts_with(['#', ';']) => {}
                Some((_, value)) if content.is_empty() || indent > option_indent => {
                    value.extend(["\n", content]);
                }
                _ if content.is_empty() => {}
                _ => {
                    option_indent = indent;
                    read_line(&mut sections, content).map_err(|problem| {
                        error!("line {} {problem}", index + 1).hint("mend the file, or remove it")
                    })?;
                }
            }
        }
        for (_, value) in sections.iter_mut().flat_map(|section| &mut section.options) {
            value.truncate(value.trim_end().len());
        }
        let defaults = sections.extract_if(.., |section| section.name == DEFAULTS);
        Ok(Self { defaults: defaults.flat_map(|section| section.options).collect(), sections })
    }

    /// What the file means, in an order that doesn't depend on how it is written.
    pub fn summary(&self) -> String {
        let mut sections = Vec::from_iter(&self.sections);
        sections.sort_by_key(|section| &section.name);
        let mut summary = String::new();
        for section in sections {
            let mut options = BTreeMap::new();
            options.extend(self.defaults.iter().chain(&section.options).cloned());
            summary += &format!("[{}]\n", section.name);
            summary.extend(options.iter().map(|(key, value)| format!("{key} = {value}\n")));
            summary.push('\n');
        }
        summary
    }
}

fn read_line(sections: &mut Vec<Section>, line: &str) -> Result<(), &'static str> {
    if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
        if name != DEFAULTS && sections.iter().any(|section| section.name == name) {
            return Err("repeats a section");
        }
        sections.push(Section { name: name.to_owned(), options: Vec::new() });
        return Ok(());
    }
    let section = sections.last_mut().ok_or("is before the first section")?;
    let (key, value) = line.split_once(['=', ':']).ok_or("is neither a section nor an option")?;
    let key = key.trim().to_lowercase();
    if section.options.iter().any(|(other, _)| *other == key) {
        return Err("repeats an option");
    }
    section.options.push((key, value.trim().to_owned()));
    Ok(())
}

impl Display for RepositoryFile {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let defaults = (!self.defaults.is_empty()).then_some((DEFAULTS, &self.defaults));
        let sections = self.sections.iter().map(|section| (section.name.as_str(), &section.options));
        for (name, options) in defaults.into_iter().chain(sections) {
            writeln!(out, "[{name}]")?;
            for (key, value) in options {
                writeln!(out, "{key} = {}", value.replace('\n', "\n\t"))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
