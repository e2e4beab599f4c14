//! A line that stays below all else on the terminal.
//!
//! It is drawn under the cursor's line, and the cursor is put back. So it never erases a question that
//! another program, such as `ssh`, has asked there.

use std::io::Write;

use unicode_width::UnicodeWidthChar;

const ERASE_BELOW: &str = "\x1b[J";
/// Scrolls if the cursor is on the last line, and keeps its column.
const MAKE_ROOM: &str = "\x1bD\x1bM";
const GO_BELOW: &str = "\x1b7\x1bD\r";
const GO_BACK: &str = "\x1b8";

#[derive(Default)]
pub struct Status {
    pub line: Option<String>,
}

impl Status {
    /// Lets `write` have the screen to itself.
    pub fn around(&self, columns: impl FnOnce() -> usize, write: impl FnOnce()) {
        let Some(line) = &self.line else { return write() };
        erase();
        write();
        // A line that wrapped would scroll the screen under the cursor.
        let mut room = columns().saturating_sub(1);
        let fits =
            |letter: &char| room.checked_sub(letter.width().unwrap_or(1)).map(|left| room = left).is_some();
        let line = String::from_iter(
            line.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take_while(fits),
        );
        std::io::stderr()
            .write_all([MAKE_ROOM, GO_BELOW, &line, GO_BACK].concat().as_bytes())
            .unwrap_or_default();
    }
}

pub fn erase() {
    std::io::stderr().write_all(ERASE_BELOW.as_bytes()).unwrap_or_default();
}
