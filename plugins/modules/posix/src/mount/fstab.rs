//! The file that fstab(5) describes. Lines that a task doesn't name stay as they are.

use drover_files::{Attributes, TextFile, Writing};
use drover_sdk::{Call, Result, error};

use super::Outcome;

/// The backslash is first, so that the others' escapes aren't escaped again.
const ESCAPES: [(&str, &str); 5] =
    [("\\", r"\134"), (" ", r"\040"), ("&", r"\046"), ("\t", r"\011"), ("\n", r"\012")];

pub struct Fstab {
    file: TextFile,
    edited: Option<String>,
}

/// The four to six fields of a line, unescaped.
#[derive(PartialEq, Eq)]
pub struct Entry(Vec<String>);

impl Fstab {
    pub fn read(path: &str) -> Result<Self> {
        Ok(Self { file: TextFile::read(path, "utf-8")?, edited: None })
    }

    pub fn with_entry(self, wanted: &Entry) -> Self {
        let is_meant = |entry: &Entry| entry.is_for(wanted.path(), Some(wanted.source()));
        if !self.entries().any(|entry| is_meant(&entry)) {
            let text = self.file.text();
            let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            return Self { edited: Some([text, line_break, &wanted.line()].concat()), ..self };
        }
        self.replacing(|entry| is_meant(entry) && entry != wanted, &wanted.line())
    }

    pub fn without(self, path: &str, source: Option<&str>) -> Self {
        self.replacing(|entry| entry.is_for(path, source), "")
    }

    pub fn is_changed(&self) -> bool {
        self.edited.is_some()
    }

    pub fn had_other_source(&self, wanted: &Entry) -> bool {
        self.entries().any(|entry| entry.path() == wanted.path() && entry.source() != wanted.source())
    }

    pub fn save(&self, backup: bool, call: &Call) -> Result<Outcome> {
        let saved = self.file.save(self.edited.as_deref(), &writing(backup), call)?;
        Ok(Outcome { changed: self.is_changed(), backup: saved.backup })
    }

    /// Undoes [`save`](Self::save).
    pub fn restore(&self, call: &Call) -> Result<()> {
        self.file.save(self.is_changed().then(|| self.file.text()), &writing(false), call).map(drop)
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        self.file.text().lines().filter_map(Entry::parse)
    }

    fn replacing(self, is_meant: impl Fn(&Entry) -> bool, replacement: &str) -> Self {
        let lines = self.file.text().split_inclusive('\n').map(|line| match Entry::parse(line) {
            Some(entry) if is_meant(&entry) => replacement,
            _ => line,
        });
        let edited = Some(String::from_iter(lines)).filter(|text| text != self.file.text());
        Self { edited, ..self }
    }
}

/// In a container, fstab may be a mount point itself, which can only be written in place.
fn writing(backup: bool) -> Writing {
    Writing {
        backup,
        attributes: Attributes { unsafe_writes: true, ..Attributes::default() },
        ..Writing::default()
    }
}

impl Entry {
    pub fn new(mut fields: [&str; 6]) -> Result<Self> {
        fields[4..].iter_mut().filter(|number| number.is_empty()).for_each(|number| *number = "0");
        let names = ["src", "path", "fstype", "opts", "dump", "passno"];
        if let Some((name, _)) = names.iter().zip(fields).find(|(_, field)| field.is_empty()) {
            return Err(error!("{name} can't be empty").hint("fstab would take the next field for it"));
        }
        Ok(Self(fields.map(str::to_owned).into()))
    }

    fn parse(line: &str) -> Option<Self> {
        let words = line.split_ascii_whitespace().take_while(|word| !word.starts_with('#'));
        let fields = Vec::from_iter(words.map(unescape));
        (4..=6).contains(&fields.len()).then_some(Self(fields))
    }

    fn source(&self) -> &str {
        &self.0[0]
    }

    fn path(&self) -> &str {
        &self.0[1]
    }

    /// All swap areas have the path `none`, so their sources tell them apart.
    fn is_for(&self, path: &str, source: Option<&str>) -> bool {
        let is_swap = self.path() == "none" && self.0[2] == "swap";
        self.path() == path && (!is_swap || source.is_none_or(|source| source == self.source()))
    }

    fn line(&self) -> String {
        let escape = |field: &String| {
            ESCAPES.iter().fold(field.clone(), |text, (plain, code)| text.replace(plain, code))
        };
        Vec::from_iter(self.0.iter().map(escape)).join(" ") + "\n"
    }
}

/// The kernel's table of mounts has the same escapes.
pub fn unescape(field: &str) -> String {
    ESCAPES.iter().rev().fold(field.to_owned(), |text, (plain, code)| text.replace(code, plain))
}
