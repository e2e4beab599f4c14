//! The syntax of `ansible.cfg`, which is that of Python's `configparser`.

use drover_pytext::split_lines;
use drover_value::{Diagnostic, Origin, Result, Text};
use indexmap::IndexMap;
use indexmap::map::Entry;

/// Its keys show through in every other section that is there.
const FALLBACK_SECTION: &str = "DEFAULT";

#[derive(Clone, Default)]
pub struct ConfigFile {
    pub sections: IndexMap<String, Section>,
}

#[derive(Clone)]
pub struct Section {
    pub origin: Origin,
    /// By key, in lower case.
    pub values: IndexMap<String, (String, Origin)>,
}

impl ConfigFile {
    pub fn parse(text: &Origin) -> Result<Self> {
        let mut parser = Parser::default();
        for (line, number) in
            split_lines(text.source.text.trim_start_matches('\u{feff}')).into_iter().zip(1..)
        {
            let origin = text.at(number, 0);
            parser.line(line, &origin).map_err(|error| error.at(&origin))?;
        }
        Ok(parser.file)
    }

    pub fn get(&self, section: &str, key: &str) -> Option<Text> {
        let key = key.to_lowercase();
        let own = self.sections.get(section)?.values.get(&key);
        let (value, origin) = own.or_else(|| self.sections.get(FALLBACK_SECTION)?.values.get(&key))?;
        Some(Text::trusted(value.trim_end(), origin.clone()))
    }
}

#[derive(Default)]
struct Parser {
    file: ConfigFile,
    /// How far the last key was indented. Lines that are indented further continue its value.
    key_indent: Option<usize>,
}

impl Parser {
    fn line(&mut self, line: &str, origin: &Origin) -> Result<()> {
        if line.trim_start().starts_with(['#', ';']) {
            return Ok(());
        }
        let content = without_comment(line).trim();
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        if content.is_empty() || self.key_indent.is_some_and(|key_indent| indent > key_indent) {
            let last = self.file.sections.last_mut().and_then(|(_, section)| section.values.last_mut());
            if let Some((_, (value, _))) = last {
                value.extend(["\n", content]);
            }
            return Ok(());
        }
        let header = content.strip_prefix('[').and_then(|rest| rest.rsplit_once(']'));
        self.key_indent = header.is_none().then_some(indent);
        match header {
            Some((name, _)) => self.section(name, origin),
            None => self.key(content, origin),
        }
    }

    fn section(&mut self, name: &str, origin: &Origin) -> Result<()> {
        let section = Section { origin: origin.clone(), values: IndexMap::new() };
        match self.file.sections.insert(name.to_owned(), section) {
            None => Ok(()),
            Some(first) => Err(Diagnostic::new(format!("the section [{name}] is there twice"))
                .hint(format!("move these keys to the one at line {}", first.origin.line))),
        }
    }

    fn key(&mut self, content: &str, origin: &Origin) -> Result<()> {
        let Some((_, section)) = self.file.sections.last_mut() else {
            return Err(
                Diagnostic::new("this line comes before any section").hint("start the file with [defaults]")
            );
        };
        let Some((key, value)) = content.split_once(['=', ':']).filter(|(key, _)| !key.is_empty()) else {
            return Err(Diagnostic::new("expected `key = value` or `[section]`"));
        };
        match section.values.entry(key.trim().to_lowercase()) {
            Entry::Vacant(place) => {
                place.insert((value.trim().to_owned(), origin.clone()));
                Ok(())
            }
            Entry::Occupied(first) => Err(Diagnostic::new(format!("'{}' is set twice", first.key()))
                .hint(format!("remove this line or line {}", first.get().1.line))),
        }
    }
}

/// After a value, only a `;` that follows white space starts a comment. A `#` there is text.
fn without_comment(line: &str) -> &str {
    let mut starts = line.match_indices(';').map(|(at, _)| &line[..at]);
    starts.find(|before| before.ends_with(char::is_whitespace)).unwrap_or(line)
}
