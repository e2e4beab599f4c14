//! Reading patterns and replacements, and the backslash escapes that both have.

use crate::{Error, Result};

#[derive(Clone)]
pub struct Cursor<'a> {
    whole: &'a str,
    pub rest: &'a str,
}

/// A backslash and digits.
pub enum Numeric {
    Character(char),
    Group(usize),
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { whole: text, rest: text }
    }

    pub fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    pub fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let count = self.rest.chars().take(most).take_while(|c| c.is_digit(radix)).count();
        let (digits, rest) = self.rest.split_at(count);
        self.rest = rest;
        digits
    }

    /// The text before `end`, which is consumed too.
    pub fn until(&mut self, end: char) -> Result<&'a str> {
        let (text, rest) = self
            .rest
            .split_once(end)
            .ok_or_else(|| self.error(0, format!("missing {end}, unterminated name")))?;
        self.rest = rest;
        Ok(text)
    }

    /// An error about what began `back` characters ago.
    pub fn error(&self, back: usize, problem: impl Into<String>) -> Error {
        let read = self.whole[..self.whole.len() - self.rest.len()].chars().count();
        Error::Syntax { problem: problem.into(), position: read.saturating_sub(back) }
    }

    /// After a backslash: a leading zero or three octal digits make a character, and else up to two
    /// digits name a group.
    pub fn numeric(&mut self) -> Result<Option<Numeric>> {
        if self.rest.starts_with('0') || self.clone().digits(8, 3).len() == 3 {
            return Ok(self.octal()?.map(Numeric::Character));
        }
        Ok(self.digits(10, 2).parse().ok().map(Numeric::Group))
    }

    pub fn octal(&mut self) -> Result<Option<char>> {
        match self.digits(8, 3) {
            "" => Ok(None),
            digits => u8::from_str_radix(digits, 8).map(|byte| Some(byte.into())).map_err(|_| {
                self.error(4, format!("octal escape value \\{digits} outside of range 0-0o377"))
            }),
        }
    }

    /// The character after a backslash.
    pub fn escaped(&mut self) -> Result<char> {
        self.next().ok_or_else(|| self.error(1, "bad escape (end of pattern)"))
    }

    /// What a backslash and `c` stand for, where that is one fixed character.
    pub fn character(&self, c: char) -> Result<char> {
        Ok(match c {
            'a' => '\x07',
            'b' => '\x08',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            _ if c.is_ascii_alphanumeric() => return Err(self.error(2, format!("bad escape \\{c}"))),
            _ => c,
        })
    }

    /// Like [`character`](Self::character), with the code points that only patterns have.
    pub fn pattern_character(&mut self, c: char) -> Result<char> {
        let width = match c {
            'x' => 2,
            'u' => 4,
            'U' => 8,
            'N' => return Err(self.error(2, "\\N{name} is not supported; write the character or \\uXXXX")),
            _ => return self.character(c),
        };
        let digits = self.digits(16, width);
        let code = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == width);
        code.and_then(char::from_u32)
            .ok_or_else(|| self.error(2 + digits.len(), format!("incomplete escape \\{c}{digits}")))
    }
}
