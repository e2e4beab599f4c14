//! The page's text. Hosts mostly say the same things, so each text is kept once, and only up to a cap.

use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;

const TEXT_BYTES: usize = 16 << 10;
const DIFF_BYTES: usize = 64 << 10;
const PAGE_BYTES: usize = 64 << 20;
/// Failures tend to come last, and matter most.
const PAGE_BYTES_FOR_FAILURES: usize = 80 << 20;
/// About what one use of a text adds to the page.
const REFERENCE_BYTES: usize = 16;

pub type TextId = usize;

/// A cut is data, not words in the text, so that a host can't fake one.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Cut { head: String, omitted: usize, tail: String },
}

#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Texts {
    texts: Vec<Rc<Text>>,
    #[serde(skip)]
    ids: HashMap<Rc<Text>, TextId>,
    #[serde(skip)]
    page_bytes: usize,
    #[serde(skip)]
    added_bytes: usize,
}

impl Texts {
    pub fn add(&mut self, text: &str) -> TextId {
        self.keep(Text::new(text, TEXT_BYTES))
    }

    pub fn add_diff(&mut self, text: &str) -> TextId {
        self.keep(Text::new(text, DIFF_BYTES))
    }

    pub fn has_room(&self, for_failure: bool) -> bool {
        self.page_bytes < if for_failure { PAGE_BYTES_FOR_FAILURES } else { PAGE_BYTES }
    }

    /// What `make` gives, and the bytes that it added, whether or not they were here before.
    pub fn weigh<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        self.added_bytes = 0;
        (make(self), self.added_bytes)
    }

    fn keep(&mut self, text: Text) -> TextId {
        let bytes = text.embedded_bytes();
        self.added_bytes = self.added_bytes.saturating_add(REFERENCE_BYTES + bytes);
        self.page_bytes += REFERENCE_BYTES;
        *self.ids.entry(Rc::new(text)).or_insert_with_key(|text| {
            self.page_bytes += bytes;
            self.texts.push(text.clone());
            self.texts.len() - 1
        })
    }
}

impl Text {
    /// Keeps both ends of a long text, in whole lines where it has lines.
    fn new(text: &str, cap: usize) -> Self {
        if text.len() <= cap {
            return Self::Whole(text.into());
        }
        let head = &text[..text.floor_char_boundary(cap / 2)];
        let tail = &text[text.ceil_char_boundary(text.len() - cap / 2)..];
        let head = head.rfind('\n').filter(|&end| end > cap / 4).map_or(head, |end| &head[..=end]);
        let tail = tail.find('\n').filter(|&end| end < cap / 4).map_or(tail, |end| &tail[end + 1..]);
        Self::Cut { head: head.into(), omitted: text.len() - head.len() - tail.len(), tail: tail.into() }
    }

    /// With its escapes, which can make it six times as long.
    fn embedded_bytes(&self) -> usize {
        let width = |c: char| match c {
            '\n' | '"' | '\\' => 2,
            _ if c < ' ' || crate::page::needs_escape(c) => 6,
            _ => c.len_utf8(),
        };
        match self {
            Self::Whole(text) => text.chars().map(width).sum(),
            Self::Cut { head, tail, .. } => head.chars().chain(tail.chars()).map(width).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(head: &str, omitted: usize, tail: &str) -> Text {
        Text::Cut { head: head.into(), omitted, tail: tail.into() }
    }

    #[test]
    fn a_cut_falls_between_lines_or_else_characters() {
        assert_eq!(Text::new("first\nsecond\nthird\nfourth\n", 16), cut("first\n", 13, "fourth\n"));
        assert_eq!(Text::new("ééééé", 6), cut("é", 6, "é"));
        assert_eq!(Text::new("ééé", 6), Text::Whole("ééé".into()));
    }

    #[test]
    fn a_repeat_is_kept_once_but_weighs_as_much() {
        let mut texts = Texts::default();
        assert_eq!(texts.weigh(|texts| texts.add("<a")), (0, REFERENCE_BYTES + 7));
        assert_eq!(texts.weigh(|texts| texts.add("<a")), (0, REFERENCE_BYTES + 7));
        assert_eq!(texts.page_bytes, 2 * REFERENCE_BYTES + 7);
    }

    #[test]
    fn a_full_page_has_room_for_failures() {
        let mut texts = Texts { page_bytes: PAGE_BYTES - 1, ..Texts::default() };
        assert!(texts.has_room(false));
        texts.add("more");
        assert!(!texts.has_room(false) && texts.has_room(true));
    }
}
