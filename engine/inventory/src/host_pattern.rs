//! The syntax of host patterns.

use drover_regex::{Flags, Regex};
use drover_value::{Diagnostic, Result};

use crate::address::{is_number, is_one_address};

/// Splits at commas or, if there are none, at colons and spaces outside brackets.
pub fn terms(pattern: &str) -> Vec<&str> {
    let mut in_brackets = false;
    let separates = |c: char| {
        in_brackets = c == '[' || in_brackets && c != ']';
        !in_brackets && (c == ':' || c.is_whitespace())
    };
    let terms: Vec<&str> = if pattern.contains(',') || is_one_address(pattern) {
        pattern.split(',').collect()
    } else {
        pattern.split(separates).collect()
    };
    terms.into_iter().map(str::trim).filter(|term| !term.is_empty()).collect()
}

/// What a term compares names with.
pub enum Matcher<'a> {
    Name(&'a str),
    Glob(glob::Pattern),
    Regex(Regex),
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        if let Some(expression) = text.strip_prefix('~') {
            return Regex::new(expression, Flags::default())
                .map(Self::Regex)
                .map_err(|error| invalid(text, error));
        }
        if !text.contains(['*', '?', '[']) {
            return Ok(Self::Name(text));
        }
        // To the glob crate `**` is about folders. An unclosed `[` stands for itself.
        let mut characters: Vec<char> = text.chars().collect();
        characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        Ok(glob::Pattern::new(&String::from_iter(characters)).map_or(Self::Name(text), Self::Glob))
    }

    pub fn matches(&self, name: &str) -> Result<bool> {
        match self {
            Self::Name(wanted) => Ok(name == *wanted),
            Self::Glob(glob) => Ok(glob.matches(name)),
            Self::Regex(regex) => Ok(regex.match_start(name).map_err(Diagnostic::new)?.is_some()),
        }
    }
}

fn invalid(term: &str, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("Invalid host list pattern: {term}: {cause}"))
}

/// The `[2]`, `[-1]`, `[0:3]` or `[1:]` after a term. A slice includes its end.
pub enum Subscript {
    Index(isize),
    Slice(usize, usize),
}

impl Subscript {
    /// The term without its subscript, and the subscript.
    pub fn split(term: &str) -> (&str, Option<Self>) {
        let parts = term.strip_suffix(']').and_then(|term| term.rsplit_once('['));
        let parts = parts.filter(|(name, _)| !name.is_empty() && !name.starts_with('~'));
        let parsed = parts.and_then(|(name, inside)| Some((name, Some(Self::parse(inside)?))));
        parsed.unwrap_or((term, None))
    }

    fn parse(text: &str) -> Option<Self> {
        if is_number(text.strip_prefix('-').unwrap_or(text)) {
            return Some(Self::Index(text.parse().unwrap_or(isize::MAX)));
        }
        let number = |digits: &str| is_number(digits).then(|| digits.parse().unwrap_or(usize::MAX));
        let (first, last) = text.split_once([':', '-'])?;
        match (number(first)?, if last.is_empty() { usize::MAX } else { number(last)? }) {
            // Ansible takes an end of 0 for no end at all.
            (first, 0) => Some(Self::Index(first.try_into().unwrap_or(isize::MAX))),
            (first, last) => Some(Self::Slice(first, last)),
        }
    }

    /// `None` if an index is out of range.
    pub fn apply<T: Clone>(&self, items: Vec<T>) -> Option<Vec<T>> {
        match *self {
            _ if items.is_empty() => Some(items),
            Self::Slice(first, last) => {
                Some(items.into_iter().take(last.saturating_add(1)).skip(first).collect())
            }
            Self::Index(index) => {
                let index = usize::try_from(index).ok().or(items.len().checked_add_signed(index))?;
                Some(vec![items.get(index)?.clone()])
            }
        }
    }
}
