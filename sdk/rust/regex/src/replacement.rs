use crate::escapes::{Cursor, Numeric};
use crate::{Match, Regex, Result};

/// The text that `re.sub` puts in, with `\1`, `\g<name>` and escapes such as `\n`.
#[derive(Clone, Debug)]
pub struct Replacement {
    /// Each group, after the text that comes before it.
    parts: Vec<(String, usize)>,
    tail: String,
}

impl Replacement {
    pub fn new(template: &str, regex: &Regex) -> Result<Self> {
        let mut replacement = Self { parts: Vec::new(), tail: String::new() };
        let mut input = Cursor::new(template);
        while let Some(c) = input.next() {
            match c {
                '\\' => replacement.escape(&mut input, regex)?,
                _ => replacement.tail.push(c),
            }
        }
        Ok(replacement)
    }

    /// `Match.expand`. A group that took no part is empty.
    pub fn expand(&self, found: &Match<'_>) -> String {
        let mut out = String::new();
        self.expand_into(&mut out, found);
        out
    }

    pub(crate) fn expand_into(&self, out: &mut String, found: &Match<'_>) {
        for (text, group) in &self.parts {
            out.extend([text, found.group(*group).unwrap_or_default()]);
        }
        out.push_str(&self.tail);
    }

    fn escape(&mut self, input: &mut Cursor<'_>, regex: &Regex) -> Result<()> {
        let numeric = if input.eat("g<") { Some(named_group(input, regex)?) } else { input.numeric()? };
        match numeric {
            Some(Numeric::Group(number)) if number > regex.group_count() => {
                return Err(input.error(1, format!("invalid group reference {number}")));
            }
            Some(Numeric::Group(number)) => self.parts.push((std::mem::take(&mut self.tail), number)),
            Some(Numeric::Character(c)) => self.tail.push(c),
            None => match input.escaped()? {
                c if c.is_ascii_alphabetic() || c == '\\' => self.tail.push(input.character(c)?),
                c => self.tail.extend(['\\', c]),
            },
        }
        Ok(())
    }
}

fn named_group(input: &mut Cursor<'_>, regex: &Regex) -> Result<Numeric> {
    let name = input.until('>')?;
    let number = name.parse().ok().or_else(|| regex.group_number(name));
    let unknown = || input.error(name.chars().count() + 1, format!("unknown group name '{name}'"));
    number.map(Numeric::Group).ok_or_else(unknown)
}
