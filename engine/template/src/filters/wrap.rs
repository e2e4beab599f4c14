//! `wordwrap` and `pprint`, which break lines where Python's `textwrap` and `pprint` do.

use std::collections::VecDeque;

use drover_pytext::{repr_str, split_lines};

use super::text::is_word;
use crate::arguments::Arguments;
use crate::marker::{Result, fail};
use crate::object::Object;
use drover_pytext::is_space;

struct Wrapper {
    width: usize,
    breaks_words: bool,
    breaks_at_hyphens: bool,
}

pub fn word_wrap(input: Object, arguments: Arguments) -> Result<Object> {
    let [width, words, newline, hyphens] =
        arguments.bind(["width", "break_long_words", "wrapstring", "break_on_hyphens"])?;
    let width @ 1.. = width.integer()?.unwrap_or(79) else { fail!("the width must be at least 1") };
    let wrapper = Wrapper {
        width: width as usize,
        breaks_words: words.flag(true)?,
        breaks_at_hyphens: hyphens.flag(true)?,
    };
    let newline = newline.text()?.unwrap_or_else(|| "\n".into());
    let paragraphs: Vec<_> =
        split_lines(input.text()?).iter().map(|line| wrapper.wrap(line).join(&newline)).collect();
    Ok(paragraphs.join(&newline).into())
}

impl Wrapper {
    fn wrap(&self, paragraph: &str) -> Vec<String> {
        let characters: Vec<char> = paragraph.chars().collect();
        let is_blank = |chunk: &&[char]| chunk.iter().copied().all(is_space);
        let (mut chunks, mut lines) = (self.chunks(&characters), Vec::new());
        while !chunks.is_empty() {
            chunks.pop_front_if(|chunk| !lines.is_empty() && is_blank(chunk));
            let mut line = self.fill(&mut chunks);
            line.pop_if(|chunk| is_blank(chunk));
            lines.extend((!line.is_empty()).then(|| line.concat().into_iter().collect::<String>()));
        }
        lines
    }

    fn fill<'a>(&self, chunks: &mut VecDeque<&'a [char]>) -> Vec<&'a [char]> {
        let (mut line, mut room) = (Vec::new(), self.width);
        while let Some(chunk) = chunks.pop_front_if(|chunk| chunk.len() <= room) {
            room -= chunk.len();
            line.push(chunk);
        }
        match chunks.front_mut().filter(|chunk| chunk.len() > self.width) {
            Some(long) if self.breaks_words => {
                let hyphen = long[..room].iter().rposition(|character| *character == '-');
                let hyphen = hyphen
                    .filter(|at| self.breaks_at_hyphens && long[..*at].iter().any(|before| *before != '-'));
                line.extend(long.split_off(..hyphen.map_or(room, |at| at + 1)));
            }
            Some(_) if line.is_empty() => line.extend(chunks.pop_front()),
            _ => {}
        }
        line
    }

    /// The pieces between which a line may break.
    fn chunks<'a>(&self, characters: &'a [char]) -> VecDeque<&'a [char]> {
        let mut chunks = VecDeque::new();
        for run in characters.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
            let mut start = 0;
            for end in (1..=run.len())
                .filter(|&at| at == run.len() || (self.breaks_at_hyphens && is_hyphen_break(run, at)))
            {
                chunks.push_back(&run[start..end]);
                start = end;
            }
        }
        chunks
    }
}

/// After the hyphen of a compound word, and on both sides of a dash between words.
fn is_hyphen_break(word: &[char], at: usize) -> bool {
    let is_letter = |character: &char| is_word(*character) && !character.is_numeric();
    let ends_word = |character: &char| is_word(*character) || "!\"'&.,?".contains(*character);
    let (before, after) = word.split_at(at);
    let has_letters = |side: &mut dyn Iterator<Item = &char>| {
        let (first, second) = (side.next(), side.next());
        first.is_some_and(is_letter)
            && if second == Some(&'-') { side.next() } else { second }.is_some_and(is_letter)
    };
    match (before, after) {
        ([.., '-', '-'], [next, ..]) => {
            is_word(*next) && before.iter().rfind(|each| **each != '-').is_some_and(ends_word)
        }
        ([.., last], ['-', '-', ..]) => {
            ends_word(last) && after.iter().find(|each| **each != '-').is_some_and(|next| is_word(*next))
        }
        ([stem @ .., '-'], _) => has_letters(&mut stem.iter().rev()) && has_letters(&mut after.iter()),
        _ => false,
    }
}

/// Python's `pprint` doesn't know Ansible's lists and dicts, so only long text is broken.
pub fn pretty(input: Object, arguments: Arguments) -> Result<Object> {
    const WIDTH: usize = 80;
    arguments.none()?;
    let whole = input.repr()?;
    let (Object::Str(text), true) = (&input, whole.chars().count() > WIDTH) else { return Ok(whole.into()) };
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let mut words = words_with_spaces(text).peekable();
    while let Some(word) = words.next() {
        let room = WIDTH - 1 - usize::from(words.peek().is_none());
        if piece.ends_with('\n')
            || (!piece.is_empty() && repr_str(&format!("{piece}{word}")).chars().count() > room)
        {
            pieces.push(repr_str(&std::mem::take(&mut piece)));
        }
        piece += word;
    }
    Ok(if pieces.is_empty() { whole } else { format!("({}\n {})", pieces.join("\n "), repr_str(&piece)) }
        .into())
}

fn words_with_spaces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let after =
                rest.trim_start_matches(|character| !is_space(character)).trim_start_matches(is_space);
            let word = &rest[..rest.len() - after.len()];
            rest = after;
            Some(word).filter(|word| !word.is_empty())
        })
    })
}
