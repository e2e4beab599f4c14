//! The terminal on stdin, set so that Ctrl+C is a key and no signal.

use std::io::stdin;
use std::time::Instant;

use drover_value::{Diagnostic, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};

/// The longest line that a terminal hands over.
const LINE_BYTES: usize = 4096;

/// Dropping it puts the terminal back as it was.
pub(crate) struct Keyboard(Termios);

pub(crate) enum Typed {
    Line(String),
    Interrupt,
    /// The deadline has come, or the input has ended.
    Nothing,
}

/// Whether there is a terminal, and this process is in its foreground.
pub(crate) fn is_interactive() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|group| group == rustix::process::getpgrp())
}

impl Keyboard {
    /// The terminal still edits lines. What was typed before is dropped.
    pub fn take(echo: bool) -> Option<Self> {
        let usual = is_interactive().then(|| tcgetattr(stdin()).ok()).flatten()?;
        let mut modes = usual.clone();
        modes.local_modes.remove(LocalModes::ISIG);
        modes.local_modes.set(LocalModes::ECHO, echo);
        modes.special_codes[SpecialCodeIndex::VEOL] = usual.special_codes[SpecialCodeIndex::VINTR];
        tcsetattr(stdin(), OptionalActions::Flush, &modes).ok().map(|()| Self(usual))
    }

    pub fn line(&self, deadline: Option<Instant>) -> Result<Typed> {
        let left = deadline
            .and_then(|deadline| Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok());
        let (input, mut line) = (stdin(), [0; LINE_BYTES]);
        let is_ready = retry_on_intr(|| poll(&mut [PollFd::new(&input, PollFlags::IN)], left.as_ref()))
            .map_err(Diagnostic::new)?
            > 0;
        let length = if is_ready { read(&mut line)? } else { 0 };
        Ok(match line[..length].split_last() {
            None => Typed::Nothing,
            Some((last, _)) if *last == self.0.special_codes[SpecialCodeIndex::VINTR] => Typed::Interrupt,
            Some(_) => {
                Typed::Line(String::from_utf8_lossy(&line[..length]).trim_end_matches('\n').to_owned())
            }
        })
    }

    /// From here on, each key comes at once.
    pub fn take_keys(&self) -> Result<()> {
        let mut modes = self.0.clone();
        modes.local_modes.remove(LocalModes::ISIG | LocalModes::ICANON | LocalModes::ECHO);
        (modes.special_codes[SpecialCodeIndex::VMIN], modes.special_codes[SpecialCodeIndex::VTIME]) = (1, 0);
        tcsetattr(stdin(), OptionalActions::Now, &modes).map_err(Diagnostic::new)
    }

    /// None at the end of the input.
    pub fn key(&self) -> Result<Option<u8>> {
        let mut key = [0];
        Ok((read(&mut key)? > 0).then_some(key[0]))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        tcsetattr(stdin(), OptionalActions::Flush, &self.0).unwrap_or_default();
    }
}

/// Past std's buffer, which `poll` can't see into.
fn read(buffer: &mut [u8]) -> Result<usize> {
    retry_on_intr(|| rustix::io::read(stdin(), &mut *buffer)).map_err(Diagnostic::new)
}
