use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Formatter};
use std::sync::{Arc, OnceLock};

use fancy_regex::{CompileError, RegexInput, RegexOptionsBuilder};

use crate::translate::{Subject, Translation, translate};
use crate::{Error, Flags, Match, Replacement, Result};

const CACHED_PATTERNS: usize = 128;

/// A few seconds' work. Each position that a search passes counts, so it allows for large files.
const BACKTRACK_LIMIT: usize = 200_000_000;

thread_local! {
    static CACHE: RefCell<BTreeMap<String, Regex>> = const { RefCell::new(BTreeMap::new()) };
}

/// A compiled pattern. Clones share it.
#[derive(Clone)]
pub struct Regex(Arc<Compiled>);

struct Compiled {
    source: String,
    flags: Flags,
    translation: Translation,
    /// One for each goal and kind of subject, built on first use. `None` can never match.
    programs: [OnceLock<Result<Option<Box<fancy_regex::Regex>>>>; 12],
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Any,
    ReachEnd,
    NotEmpty,
}

impl Subject {
    fn of(text: &str) -> Self {
        Self { ascii: text.is_ascii(), final_newline: text.ends_with('\n') }
    }
}

impl Regex {
    /// Recent patterns are cached, so this is cheap to call again.
    pub fn new(pattern: &str, flags: Flags) -> Result<Self> {
        CACHE.with_borrow_mut(|cache| {
            if let Some(regex) = cache.get(pattern).filter(|regex| regex.0.flags == flags) {
                return Ok(regex.clone());
            }
            let translation = translate(pattern, flags, Subject::of(""))?;
            let programs = Default::default();
            let regex = Self(Arc::new(Compiled { source: pattern.to_owned(), flags, translation, programs }));
            regex.program(Goal::Any, Subject::of(""))?;
            if cache.len() >= CACHED_PATTERNS {
                cache.clear();
            }
            cache.insert(pattern.to_owned(), regex.clone());
            Ok(regex)
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0.source
    }

    pub fn group_count(&self) -> usize {
        self.0.translation.groups
    }

    pub fn group_number(&self, name: &str) -> Option<usize> {
        self.0.translation.number_of(name)
    }

    /// Each with its group's number.
    pub fn group_names(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.translation.names.iter().map(|(name, number)| (name.as_str(), *number))
    }

    /// `re.search`.
    pub fn search<'t>(&self, text: &'t str) -> Result<Option<Match<'t>>> {
        self.run(Goal::Any, Subject::of(text), RegexInput::new(text))
    }

    /// `re.match`.
    pub fn match_start<'t>(&self, text: &'t str) -> Result<Option<Match<'t>>> {
        self.run(Goal::Any, Subject::of(text), RegexInput::new(text).anchored(true))
    }

    /// `re.fullmatch`.
    pub fn full_match<'t>(&self, text: &'t str) -> Result<Option<Match<'t>>> {
        self.run(Goal::ReachEnd, Subject::of(text), RegexInput::new(text).anchored(true))
    }

    /// Whether [`search`](Self::search) finds anything.
    pub fn is_found(&self, text: &str) -> Result<bool> {
        let Some(program) = self.program(Goal::Any, Subject::of(text))? else { return Ok(false) };
        program.is_match(text).map_err(engine_error)
    }

    /// `re.finditer`.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = Result<Match<'t>>> {
        let subject = Subject::of(text);
        let mut resume = Some((0, false));
        std::iter::from_fn(move || {
            let (position, after_empty) = resume.take()?;
            let found = self.find_next(text, subject, position, after_empty).transpose()?;
            resume = found.as_ref().ok().map(|found| (found.whole.end, found.whole.is_empty()));
            Some(found)
        })
    }

    /// `re.subn`: the new text, and how many matches were replaced. A `limit` of 0 is none.
    pub fn substitute(&self, replacement: &str, text: &str, limit: usize) -> Result<(String, usize)> {
        let replacement = Replacement::new(replacement, self)?;
        let (mut out, mut copied, mut count) = (String::with_capacity(text.len()), 0, 0);
        for found in self.find_all(text).take(at_most(limit)) {
            let found = found?;
            out.push_str(&text[copied..found.whole.start]);
            replacement.expand_into(&mut out, &found);
            (copied, count) = (found.whole.end, count + 1);
        }
        out.push_str(&text[copied..]);
        Ok((out, count))
    }

    /// `re.split`, with each separator's groups between the parts. A `limit` of 0 is none.
    pub fn split<'t>(&self, text: &'t str, limit: usize) -> Result<Vec<Option<&'t str>>> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for found in self.find_all(text).take(at_most(limit)) {
            let found = found?;
            parts.push(Some(&text[start..found.whole.start]));
            parts.extend(found.groups());
            start = found.whole.end;
        }
        parts.push(Some(&text[start..]));
        Ok(parts)
    }

    /// Unlike Rust, Python lets an empty match follow a longer one, and a longer one start where an
    /// empty one was.
    fn find_next<'t>(
        &self,
        text: &'t str,
        subject: Subject,
        mut position: usize,
        after_empty: bool,
    ) -> Result<Option<Match<'t>>> {
        let input = RegexInput::new(text);
        if after_empty {
            let Some(next) = text[position..].chars().next() else { return Ok(None) };
            let here = input.clone().from_pos(position).anchored(true);
            if let Some(found) = self.run(Goal::NotEmpty, subject, here)? {
                return Ok(Some(found));
            }
            position += next.len_utf8();
        }
        self.run(Goal::Any, subject, input.from_pos(position))
    }

    fn run<'t>(&self, goal: Goal, subject: Subject, input: RegexInput<'t, str>) -> Result<Option<Match<'t>>> {
        let Some(program) = self.program(goal, subject)? else { return Ok(None) };
        let text = input.haystack();
        let Some(captures) = program.captures_input(input).map_err(engine_error)? else { return Ok(None) };
        let span = |number| captures.get(number).map(|group| group.range());
        Ok(span(0).map(|whole| Match { text, whole, groups: (1..=self.group_count()).map(span).collect() }))
    }

    fn program(&self, goal: Goal, subject: Subject) -> Result<Option<&fancy_regex::Regex>> {
        let index = goal as usize * 4 + usize::from(subject.ascii) * 2 + usize::from(subject.final_newline);
        let built = self.0.programs[index].get_or_init(|| self.build(goal, subject));
        built.as_ref().map(Option::as_deref).map_err(Clone::clone)
    }

    fn build(&self, goal: Goal, subject: Subject) -> Result<Option<Box<fancy_regex::Regex>>> {
        let mut pattern = translate(&self.0.source, self.0.flags, subject)?.pattern;
        if goal == Goal::ReachEnd {
            pattern = format!(r"(?:{pattern})\z");
        }
        let mut options = RegexOptionsBuilder::new();
        match options.backtrack_limit(BACKTRACK_LIMIT).find_not_empty(goal == Goal::NotEmpty).build(pattern) {
            Ok(program) => Ok(Some(Box::new(program))),
            Err(fancy_regex::Error::CompileError(error)) => match *error {
                CompileError::PatternCanNeverMatch => Ok(None),
                other => Err(Error::Engine(other.to_string())),
            },
            Err(error) => Err(engine_error(error)),
        }
    }
}

impl Debug for Regex {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

fn engine_error(error: fancy_regex::Error) -> Error {
    Error::Engine(error.to_string())
}
