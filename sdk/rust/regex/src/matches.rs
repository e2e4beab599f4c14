use std::ops::Range;

/// Where a pattern, and each of its groups, matched.
#[derive(Clone, Debug)]
pub struct Match<'t> {
    pub(crate) text: &'t str,
    pub(crate) whole: Range<usize>,
    pub(crate) groups: Vec<Option<Range<usize>>>,
}

impl<'t> Match<'t> {
    pub fn as_str(&self) -> &'t str {
        &self.text[self.range()]
    }

    pub fn range(&self) -> Range<usize> {
        self.whole.clone()
    }

    /// A group's text, with 0 for the whole match. It is `None` if the group took no part.
    pub fn group(&self, number: usize) -> Option<&'t str> {
        self.span(number).map(|span| &self.text[span])
    }

    pub fn span(&self, number: usize) -> Option<Range<usize>> {
        match number.checked_sub(1) {
            Some(index) => self.groups.get(index)?.clone(),
            None => Some(self.range()),
        }
    }

    /// Every group's text, from the first.
    pub fn groups(&self) -> impl Iterator<Item = Option<&'t str>> {
        (1..=self.groups.len()).map(|number| self.group(number))
    }
}
