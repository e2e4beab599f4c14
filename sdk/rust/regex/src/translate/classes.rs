use super::{Translator, push_character};
use crate::{Flags, Result};

enum Member {
    Character(char),
    Category(String),
}

impl Translator<'_> {
    /// After `[`.
    pub(super) fn class(&mut self) -> Result<()> {
        let unterminated = self.input.error(1, "unterminated character set");
        let negated = self.input.eat("^");
        let mut members = String::new();
        while members.is_empty() || !self.input.eat("]") {
            let first = self.member()?.ok_or_else(|| unterminated.clone())?;
            let is_range = !self.input.rest.starts_with("-]") && self.input.eat("-");
            let last =
                if is_range { Some(self.member()?.ok_or_else(|| unterminated.clone())?) } else { None };
            match (first, last) {
                (Member::Category(category), None) => members.push_str(&category),
                (Member::Character(only), None) => self.push_range(&mut members, only, only),
                (Member::Character(low), Some(Member::Character(high))) if low <= high => {
                    self.push_range(&mut members, low, high);
                }
                _ => return Err(self.input.error(3, "bad character range")),
            }
        }
        self.set(negated, &members);
        Ok(())
    }

    fn member(&mut self) -> Result<Option<Member>> {
        if !self.input.eat("\\") {
            return Ok(self.input.next().map(Member::Character));
        }
        if let Some(c) = self.input.octal()? {
            return Ok(Some(Member::Character(c)));
        }
        let c = self.input.escaped()?;
        Ok(Some(match self.category(c) {
            Some(category) => Member::Category(category),
            None => Member::Character(self.input.pattern_character(c)?),
        }))
    }

    pub(super) fn set(&mut self, negated: bool, members: &str) {
        let set = format!("[{}{members}]", if negated { "^" } else { "" });
        if self.flags.has(Flags::IGNORE_CASE) && !self.flags.has(Flags::ASCII) {
            self.atom(&format!("(?i:{set})"));
        } else {
            self.atom(&set);
        }
    }

    /// The engine folds case by Unicode's rules only, so ASCII's are applied here.
    pub(super) fn push_range(&self, out: &mut String, low: char, high: char) {
        push_character(out, low);
        if low < high {
            out.push('-');
            push_character(out, high);
        }
        if self.flags.has(Flags::IGNORE_CASE) && self.flags.has(Flags::ASCII) {
            let letters = (low..=high.min('z')).filter(char::is_ascii_alphabetic);
            out.extend(letters.flat_map(|c| [c.to_ascii_lowercase(), c.to_ascii_uppercase()]));
        }
    }

    /// The set for `\d`, `\s`, `\w` or their capitals.
    pub(super) fn category(&self, letter: char) -> Option<String> {
        let ascii = self.flags.has(Flags::ASCII);
        let members = match letter.to_ascii_lowercase() {
            'd' if ascii || self.subject.ascii => "0-9",
            'd' => r"\p{Nd}",
            'w' if ascii || self.subject.ascii => "0-9A-Za-z_",
            'w' => r"\p{L}\p{N}_",
            's' if ascii => r"\t-\r\x20",
            's' if self.subject.ascii => r"\t-\r\x1c-\x20",
            's' => r"\t-\r\x1c-\x1f\x85\p{Z}",
            _ => return None,
        };
        Some(format!("[{}{members}]", if letter.is_ascii_uppercase() { "^" } else { "" }))
    }
}
