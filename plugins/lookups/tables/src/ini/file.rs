//! The INI of Python's `configparser`: values over several lines, `[DEFAULT]` and `%(key)s`.

use std::collections::HashMap;

use drover_sdk::{Context, Map, Result, Value, bail, error};

use super::Options;

const DEFAULT: &str = "DEFAULT";
const MOST_NESTING: usize = 10;

/// With the defaults beneath it. A key that has no value is null.
pub struct Section<'a> {
    entries: Map,
    options: &'a Options,
}

struct Reader<'a> {
    sections: HashMap<&'a str, Map>,
    section: Option<&'a str>,
    /// The key whose value a line that is indented further goes on with, and its indentation.
    open: Option<(String, usize)>,
    options: &'a Options,
}

impl<'a> Section<'a> {
    pub fn read(text: &str, options: &'a Options) -> Result<Self> {
        let is_properties = options.r#type == "properties";
        let wanted = if is_properties { "java_properties" } else { &options.section };
        let sections =
            [DEFAULT].into_iter().chain(is_properties.then_some(wanted)).map(|name| (name, Map::new()));
        let mut reader = Reader {
            sections: sections.collect(),
            section: is_properties.then_some(wanted),
            open: None,
            options,
        };
        for (line, number) in text.lines().zip(1..) {
            reader.line(line).with_context(|| format!("line {number}"))?;
        }
        let own = reader.sections.get(wanted).with_context(|| format!("No section '{wanted}'"))?;
        let entries =
            reader.sections[DEFAULT].iter().chain(own).map(|(key, value)| (key.clone(), value.clone()));
        Ok(Self { entries: entries.collect(), options })
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().filter_map(Value::as_str)
    }

    pub fn get(&self, key: &str) -> Result<Option<Value>> {
        match self.entries.get(&spelling(key, self.options)) {
            Some(Value::Str(text)) => Ok(Some(self.interpolate(text.trim_end(), 0).context(key)?.into())),
            other => Ok(other.cloned()),
        }
    }

    fn interpolate(&self, mut rest: &str, depth: usize) -> Result<String> {
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('%').filter(|_| self.options.interpolation) {
            text += before;
            if let Some(after) = after.strip_prefix('%') {
                (text, rest) = (text + "%", after);
                continue;
            }
            let stray = || {
                error!("'%' must be followed by '%' or '(key)s'").hint("pass interpolation=false to keep it")
            };
            let (key, after) =
                after.strip_prefix('(').and_then(|inner| inner.split_once(")s")).ok_or_else(stray)?;
            let value = self.entries.get(&spelling(key, self.options)).and_then(Value::as_str);
            if depth == MOST_NESTING {
                bail!("values refer to each other over {MOST_NESTING} deep");
            }
            text += &self
                .interpolate(value.with_context(|| format!("'{key}' has no value"))?.trim_end(), depth + 1)?;
            rest = after;
        }
        Ok(text + rest)
    }
}

fn spelling(key: &str, options: &Options) -> String {
    if options.case_sensitive { key.to_owned() } else { key.to_lowercase() }
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) -> Result<()> {
        let (content, indentation) = (line.trim(), line.len() - line.trim_start().len());
        let entries = self.section.and_then(|name| self.sections.get_mut(name));
        let continued = self.open.as_ref().filter(|(_, outer)| content.is_empty() || indentation > *outer);
        let heading = content.strip_prefix('[').and_then(|rest| Some(rest.rsplit_once(']')?.0));
        match (entries, continued, heading) {
            _ if content.starts_with(['#', ';']) => {}
            (Some(entries), Some((key, _)), _) => match entries.get_mut(key) {
                Some(Value::Str(value)) => value.extend(["\n", content]),
                _ if content.is_empty() => {}
                _ => bail!("'{key}' has no value to go on with"),
            },
            _ if content.is_empty() => {}
            (.., Some(name)) => {
                if name != DEFAULT && self.sections.insert(name, Map::new()).is_some() {
                    bail!("Duplicate section '{name}'");
                }
                (self.section, self.open) = (Some(name), None);
            }
            (None, ..) => bail!("this comes before any [section]"),
            (Some(entries), ..) => {
                let (key, value) = content
                    .split_once(['=', ':'])
                    .map_or((content, None), |(key, value)| (key, Some(value.trim())));
                let key = spelling(key.trim(), self.options);
                if key.is_empty() || (value.is_none() && !self.options.allow_no_value) {
                    return Err(error!("this is no `key = value`").hint("allow_no_value allows a key alone"));
                } else if entries.insert(&key, value).is_some() {
                    bail!("Duplicate option in the section: '{key}'");
                }
                self.open = Some((key, indentation));
            }
        }
        Ok(())
    }
}
