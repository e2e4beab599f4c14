//! Rewrites Python's syntax as fancy-regex's. The two look alike and differ in many corners, so
//! every atom is spelled out, with its flags applied here.

mod classes;
mod groups;

use std::fmt::Write;

use crate::escapes::{Cursor, Numeric};
use crate::{Flags, Result};

/// What is known of the text to be searched. The common kinds allow a far cheaper program.
#[derive(Clone, Copy)]
pub struct Subject {
    pub ascii: bool,
    pub final_newline: bool,
}

#[derive(Default)]
pub struct Translation {
    pub pattern: String,
    pub groups: usize,
    pub names: Vec<(String, usize)>,
}

pub fn translate(pattern: &str, flags: Flags, subject: Subject) -> Result<Translation> {
    let (input, out) = (Cursor::new(pattern), Translation::default());
    let mut translator = Translator { input, out, flags, subject, open: Vec::new(), last: Last::Nothing };
    while let Some(c) = translator.input.next() {
        translator.step(c)?;
    }
    match translator.open.pop() {
        Some(group) => Err(group.unterminated),
        None => Ok(translator.out),
    }
}

/// What a quantifier here would apply to.
#[derive(Clone, Copy)]
enum Last {
    Nothing,
    Atom,
    Quantifier,
}

struct Translator<'a> {
    input: Cursor<'a>,
    out: Translation,
    flags: Flags,
    subject: Subject,
    open: Vec<groups::Open>,
    last: Last,
}

impl Translator<'_> {
    fn step(&mut self, c: char) -> Result<()> {
        let (verbose, multiline) = (self.flags.has(Flags::VERBOSE), self.flags.has(Flags::MULTILINE));
        match c {
            ' ' | '\t'..='\r' if verbose => {}
            '#' if verbose => while self.input.next().is_some_and(|c| c != '\n') {},
            '|' => self.unrepeatable("|"),
            '^' => self.unrepeatable(if multiline { "(?m:^)" } else { r"\A" }),
            '$' if multiline => self.unrepeatable("(?m:$)"),
            '$' => self.unrepeatable(if self.subject.final_newline { r"(?=\n?\z)" } else { r"\z" }),
            '.' => self.atom(if self.flags.has(Flags::DOT_ALL) { "(?s:.)" } else { "." }),
            '*' | '+' | '?' => self.quantifier(c.encode_utf8(&mut [0; 4]), 1)?,
            '{' => self.counted()?,
            '[' => self.class()?,
            '(' => self.open_group()?,
            ')' => self.close_group()?,
            '\\' => self.escape()?,
            _ => self.literal(c),
        }
        Ok(())
    }

    fn atom(&mut self, text: &str) {
        self.out.pattern.push_str(text);
        self.last = Last::Atom;
    }

    fn unrepeatable(&mut self, text: &str) {
        self.out.pattern.push_str(text);
        self.last = Last::Nothing;
    }

    fn literal(&mut self, c: char) {
        let mut text = String::new();
        if self.flags.has(Flags::IGNORE_CASE) {
            self.push_range(&mut text, c, c);
            self.set(false, &text);
        } else {
            push_character(&mut text, c);
            self.atom(&text);
        }
    }

    fn quantifier(&mut self, text: &str, width: usize) -> Result<()> {
        match self.last {
            Last::Nothing => return Err(self.input.error(width, "nothing to repeat")),
            Last::Quantifier => return Err(self.input.error(width, "multiple repeat")),
            Last::Atom => self.last = Last::Quantifier,
        }
        self.out.pattern.push_str(text);
        self.out.pattern.extend(["?", "+"].into_iter().find(|manner| self.input.eat(manner)));
        Ok(())
    }

    /// A brace that starts no well-formed count is a plain character.
    fn counted(&mut self) -> Result<()> {
        let mut ahead = self.input.clone();
        let least = ahead.digits(10, usize::MAX);
        let most = if ahead.eat(",") { ahead.digits(10, usize::MAX) } else { least };
        if self.input.rest.starts_with('}') || !ahead.eat("}") {
            self.literal('{');
            return Ok(());
        }
        let width = self.input.rest.len() - ahead.rest.len();
        self.input = ahead;
        if least.parse::<u64>().is_ok_and(|least| most.parse().is_ok_and(|most| least > most)) {
            return Err(self.input.error(width, "min repeat greater than max repeat"));
        }
        self.quantifier(&format!("{{{least:0>1},{most}}}"), width + 1)
    }

    fn escape(&mut self) -> Result<()> {
        match self.input.numeric()? {
            Some(Numeric::Group(number)) => return self.backreference(number),
            Some(Numeric::Character(c)) => self.literal(c),
            None => match self.input.escaped()? {
                'A' => self.unrepeatable(r"\A"),
                'Z' | 'z' => self.unrepeatable(r"\z"),
                c @ ('b' | 'B') => self.word_boundary(c == 'b'),
                c => match self.category(c) {
                    Some(category) => self.atom(&category),
                    None => self.input.pattern_character(c).map(|c| self.literal(c))?,
                },
            },
        }
        Ok(())
    }

    /// Outside ASCII, Rust and Python disagree on what a word is made of.
    fn word_boundary(&mut self, wanted: bool) {
        let word = self.category('w').unwrap_or_default();
        match (self.subject.ascii, wanted) {
            (true, true) => self.unrepeatable(r"\b"),
            (true, false) => self.unrepeatable(r"\B"),
            (false, true) => self.unrepeatable(&format!("(?:(?<={word})(?!{word})|(?<!{word})(?={word}))")),
            (false, false) => self.unrepeatable(&format!("(?:(?<={word})(?={word})|(?<!{word})(?!{word}))")),
        }
    }
}

fn push_character(out: &mut String, c: char) {
    if c.is_ascii_alphanumeric() {
        out.push(c);
    } else {
        write!(out, "\\x{{{:x}}}", u32::from(c)).expect("writing to memory can't fail");
    }
}
