use super::Translator;
use crate::{Error, Flags, Result};

/// A group whose `)` is still to come.
pub(super) struct Open {
    outer_flags: Flags,
    number: Option<usize>,
    pub unterminated: Error,
}

impl Translator<'_> {
    /// After `(`.
    pub(super) fn open_group(&mut self) -> Result<()> {
        let unterminated = self.input.error(1, "missing ), unterminated subpattern");
        let mut group = Open { outer_flags: self.flags, number: None, unterminated };
        if self.input.eat("?#") {
            return self.input.until(')').map(drop);
        } else if self.input.eat("?P=") {
            let number = self.reference()?;
            return self.backreference(number);
        } else if self.input.eat("?P<") {
            self.name_next_group()?;
            group.number = Some(self.capture());
        } else if self.input.eat("?(") {
            let number = self.reference()?;
            self.unrepeatable(&format!("(?({number})"));
        } else if let Some(kind) = ["?=", "?!", "?<=", "?<!", "?>"].iter().find(|kind| self.input.eat(kind)) {
            self.unrepeatable(&format!("({kind}"));
        } else if self.input.eat("?") {
            self.read_flags()?;
            if self.input.eat(")") {
                return self.check_global_flags(group.unterminated);
            } else if !self.input.eat(":") {
                let next = self.input.next().map(String::from).unwrap_or_default();
                return Err(self.input.error(2, format!("unknown extension ?{next}")));
            }
            self.unrepeatable("(?:");
        } else {
            group.number = Some(self.capture());
        }
        self.open.push(group);
        Ok(())
    }

    pub(super) fn close_group(&mut self) -> Result<()> {
        let group = self.open.pop().ok_or_else(|| self.input.error(1, "unbalanced parenthesis"))?;
        self.flags = group.outer_flags;
        self.atom(")");
        Ok(())
    }

    pub(super) fn backreference(&mut self, number: usize) -> Result<()> {
        if number > self.out.groups {
            return Err(self.input.error(1, format!("invalid group reference {number}")));
        }
        if self.open.iter().any(|group| group.number == Some(number)) {
            return Err(self.input.error(2, "cannot refer to an open group"));
        }
        let flags = if self.flags.has(Flags::IGNORE_CASE) { "i" } else { "" };
        self.atom(&format!("(?{flags}:\\{number})"));
        Ok(())
    }

    fn capture(&mut self) -> usize {
        self.unrepeatable("(");
        self.out.groups += 1;
        self.out.groups
    }

    fn name_next_group(&mut self) -> Result<()> {
        let name = self.input.until('>')?;
        let error = |problem| Err(self.input.error(name.chars().count() + 1, format!("{problem} '{name}'")));
        let starts_well = name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if !starts_well || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return error("bad character in group name");
        }
        if self.out.number_of(name).is_some() {
            return error("redefinition of group name");
        }
        self.out.names.push((name.to_owned(), self.out.groups + 1));
        Ok(())
    }

    /// A group's name or number, up to `)`.
    fn reference(&mut self) -> Result<usize> {
        let name = self.input.until(')')?;
        let unknown = || self.input.error(name.chars().count() + 1, format!("unknown group name '{name}'"));
        name.parse().ok().or_else(|| self.out.number_of(name)).ok_or_else(unknown)
    }

    fn read_flags(&mut self) -> Result<()> {
        self.flags = self.flags | self.flag_letters();
        if self.input.eat("-") {
            self.flags = self.flags.without(self.flag_letters());
            if !self.input.rest.starts_with(':') {
                return Err(self.input.error(0, "missing :"));
            }
        }
        Ok(())
    }

    fn flag_letters(&mut self) -> Flags {
        let mut flags = Flags::NONE;
        while let Some(flag) = self.input.rest.chars().next().and_then(Flags::from_letter) {
            self.input.next();
            flags = flags | flag;
        }
        flags
    }

    fn check_global_flags(&self, group_start: Error) -> Result<()> {
        match group_start {
            Error::Syntax { position, .. } if !self.out.pattern.is_empty() => Err(Error::Syntax {
                problem: "global flags not at the start of the expression".into(),
                position,
            }),
            _ => Ok(()),
        }
    }
}

impl super::Translation {
    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.names.iter().find(|(known, _)| known == name).map(|&(_, number)| number)
    }
}
