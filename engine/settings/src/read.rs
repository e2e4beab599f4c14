//! From a setting's text to its type.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use drover_value::{Diagnostic, Result, Text, Value, Warn};

use crate::Environment;

/// A setting as it was written.
pub struct Written<'a> {
    /// The name under which it was found.
    pub name: &'static str,
    pub text: Text,
    /// Where a relative path starts.
    pub base: &'a Path,
    pub environment: &'a Environment,
    pub warn: &'a Warn,
}

impl Written<'_> {
    pub fn label(&self) -> String {
        label(self.name)
    }

    pub fn invalid(&self, expected: &str) -> Diagnostic {
        let error = Diagnostic::new(format!("{} must be {expected}, not '{}'", self.label(), self.text));
        match self.text.contains(" #") {
            true => error.hint("after a value, a comment starts with `;` and not with `#`"),
            false => error,
        }
        .at(self.text.origin())
    }

    /// A plugin's name may be written in full.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let name = self.unquoted().trim_start_matches("ansible.builtin.");
        choices.iter().find(|(known, _)| *known == name).map(|(_, value)| *value).ok_or_else(|| {
            let mut names = Vec::from_iter(choices.iter().map(|(known, _)| *known));
            let last = names.pop().unwrap_or_default();
            self.invalid(&format!("{} or {last}", names.join(", ")))
        })
    }

    fn is_default(&self) -> bool {
        self.text.origin().is_none()
    }

    fn items(&self) -> impl Iterator<Item = String> {
        self.text.split(',').map(|item| unquote(item.trim()).to_owned())
    }

    /// In the environment, quotes are part of the value.
    pub fn unquoted(&self) -> &str {
        if self.name.contains('.') { unquote(&self.text) } else { &self.text }
    }
}

/// `[section] key`, or the name of the environment variable.
pub fn label(name: &str) -> String {
    name.split_once('.').map_or(name.to_owned(), |(section, key)| format!("[{section}] {key}"))
}

pub fn unquote(text: &str) -> &str {
    let inside = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    inside.filter(|inside| !inside.ends_with('\\')).unwrap_or(text)
}

/// Ansible takes anything else for false, and files such as `host_key_checking = False # why`
/// depend on that.
pub fn flag(written: &Written<'_>) -> Result<bool> {
    let flag = Value::from(written.text.clone()).to_flag();
    if flag.is_none() && !written.text.is_empty() {
        (written.warn)(written.invalid("true or false").during("taken as false"));
    }
    Ok(flag.unwrap_or(false))
}

pub fn number<T: FromStr>(written: &Written<'_>) -> Result<T> {
    written.text.trim().parse().map_err(|_| written.invalid("a whole number, and not a negative or huge one"))
}

pub fn count(written: &Written<'_>) -> Result<usize> {
    number(written).ok().filter(|&count| count > 0).ok_or_else(|| written.invalid("a whole number from 1"))
}

pub fn port(written: &Written<'_>) -> Result<u16> {
    number(written).map_err(|_| written.invalid("a number up to 65535"))
}

pub fn string(written: &Written<'_>) -> Result<String> {
    Ok(written.unquoted().to_owned())
}

pub fn template(written: &Written<'_>) -> Result<Text> {
    Ok(written.text.derive(written.unquoted()))
}

/// An empty item stays: `--tags ''` doesn't select every task either.
pub fn tags(written: &Written<'_>) -> Result<Vec<String>> {
    Ok(if written.is_default() { list(written)? } else { written.items().collect() })
}

pub fn list(written: &Written<'_>) -> Result<Vec<String>> {
    Ok(written.items().filter(|item| !item.is_empty()).collect())
}

pub fn path(written: &Written<'_>) -> Result<PathBuf> {
    written.environment.resolve(written.unquoted(), written.base)
}

/// Folders with colons between them.
pub fn search_path(written: &Written<'_>) -> Result<Vec<PathBuf>> {
    written.unquoted().split(':').map(|folder| written.environment.resolve(folder, written.base)).collect()
}

/// Paths with commas between them.
pub fn sources(written: &Written<'_>) -> Result<Vec<String>> {
    let resolve = |path: &String| Ok(written.environment.resolve(path, written.base)?.display().to_string());
    list(written)?.iter().map(resolve).collect()
}

type Reader<T> = fn(&Written<'_>) -> Result<T>;

/// For a setting without a default, where an empty value is as good as none.
pub fn unless_empty<T>(read: Reader<T>) -> impl Fn(&Written<'_>) -> Result<Option<T>> {
    move |written| (!written.unquoted().is_empty()).then(|| read(written)).transpose()
}

/// For a setting without a default, where an empty value means something.
pub fn if_set<T>(read: Reader<T>) -> impl Fn(&Written<'_>) -> Result<Option<T>> {
    move |written| (!written.is_default()).then(|| read(written)).transpose()
}
