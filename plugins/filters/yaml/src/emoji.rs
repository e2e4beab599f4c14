//! The libyaml of PyYAML escapes characters beyond U+FFFF, and its port doesn't. So each is given to the
//! port as two that it does escape, in as many columns.

use drover_sdk::{Result, bail};

const STAND_IN: &str = "\u{fffe}\u{1}";
const ESCAPED_STAND_IN: &str = r"\uFFFE\x01";

/// The characters that were hidden, in order.
#[derive(Default)]
pub struct Emoji(Vec<char>);

impl Emoji {
    pub fn hide(&mut self, text: &str) -> String {
        let is_wide = |character: char| character.len_utf16() == 2;
        self.0.extend(text.chars().filter(|character| is_wide(*character)));
        text.replace(is_wide, STAND_IN)
    }

    pub fn restore(self, document: String) -> Result<String> {
        if self.0.is_empty() {
            return Ok(document);
        } else if document.matches(ESCAPED_STAND_IN).count() != self.0.len() {
            bail!("can't write U+FFFE and U+0001 in a row, in a document that has an emoji");
        }
        let escapes = self.0.into_iter().map(|character| format!(r"\U{:08X}", u32::from(character)));
        let pieces = document.split(ESCAPED_STAND_IN).zip(escapes.chain([String::new()]));
        Ok(pieces.map(|(piece, escape)| piece.to_owned() + &escape).collect())
    }
}
