//! Runs sudo, su or doas until the other user's shell answers.
//!
//! The agent does this on a target, and the controller does it for `raw`, which has no agent.

mod terminal;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use drover_protocol::{Dialogue, Prompt, Refusal, STDERR_BYTES};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub use crate::terminal::Terminal;

/// How long a line must stay unfinished to be taken for a prompt, and not for the start of a message.
const SETTLING: Duration = Duration::from_millis(200);

/// A program, with its pipes taken out.
pub struct Shell {
    pub child: Child,
    pub stdin: File,
    pub stdout: Stream,
    pub stderr: Stream,
    terminal: Option<(Terminal, Stream)>,
}

pub struct Stream {
    pub pipe: File,
    /// The end of what has been read, without the prompt and what came before it.
    pub heard: Vec<u8>,
    has_ended: bool,
}

pub enum Outcome {
    Running,
    Refused(Refusal),
    /// It ended before the shell ran.
    Exited,
}

impl Shell {
    /// With `terminal`, it gets one of its own, for a program that asks for the password nowhere else.
    pub fn spawn(mut command: Command, terminal: bool) -> io::Result<Self> {
        let terminal = terminal.then(|| Terminal::attach(&mut command)).transpose()?;
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok(Self {
            stdin: OwnedFd::from(child.stdin.take().expect("stdin is piped")).into(),
            stdout: Stream::new(child.stdout.take().expect("stdout is piped")),
            stderr: Stream::new(child.stderr.take().expect("stderr is piped")),
            terminal: terminal.map(|(terminal, screen)| (terminal, Stream::new(screen))),
            child,
        })
    }

    /// The password is written only after a prompt, and only once.
    pub fn authenticate(&mut self, dialogue: &Dialogue) -> io::Result<Outcome> {
        let patience = Duration::from_secs(dialogue.timeout_seconds.into());
        let (mut deadline, mut answered, mut is_settled) = (Instant::now() + patience, false, false);
        while !self.stdout.take_through_line(&dialogue.success) {
            let mut streams = self.streams().enumerate();
            let asking = streams.find_map(|(position, stream)| {
                stream.take_prompt(&dialogue.prompt, is_settled).then_some(position)
            });
            drop(streams);
            match (asking, &dialogue.password) {
                (Some(_), None) => return Ok(Outcome::Refused(Refusal::MissingPassword)),
                (Some(_), Some(_)) if answered => return Ok(Outcome::Refused(Refusal::IncorrectPassword)),
                (Some(position), Some(password)) => {
                    self.answer(position, password.expose())?;
                    (deadline, answered) = (Instant::now() + patience, true);
                }
                (None, _) if self.stdout.has_ended && self.stderr.has_ended => return Ok(Outcome::Exited),
                (None, _) if Instant::now() >= deadline => {
                    return Ok(Outcome::Refused(Refusal::Timeout { stderr: self.complaint() }));
                }
                (None, _) => is_settled = !self.listen()?,
            }
        }
        Ok(Outcome::Running)
    }

    /// Closing its stdin ends it at a prompt. It may belong to root, and then can't be killed.
    pub fn abandon(self) {
        let mut child = self.child;
        child.kill().unwrap_or_default();
        drop(std::thread::Builder::new().spawn(move || child.wait()));
    }

    /// What the program has said, wherever it said it.
    pub fn complaint(&mut self) -> String {
        self.streams().map(|stream| String::from_utf8_lossy(&stream.heard).into_owned()).collect()
    }

    fn streams(&mut self) -> impl Iterator<Item = &mut Stream> {
        [&mut self.stdout, &mut self.stderr]
            .into_iter()
            .chain(self.terminal.as_mut().map(|(_, screen)| screen))
    }

    /// `position` is that of the stream that asked.
    fn answer(&mut self, position: usize, password: &str) -> io::Result<()> {
        let keys = match &mut self.terminal {
            Some((_, screen)) if position == 2 => &mut screen.pipe,
            _ => &mut self.stdin,
        };
        match keys.write_all(format!("{password}\n").as_bytes()) {
            // It has ended, and its output says why.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written,
        }
    }

    /// Says whether anything came soon.
    fn listen(&mut self) -> io::Result<bool> {
        let open = Vec::from_iter(self.streams().filter(|stream| !stream.has_ended));
        let mut watched = Vec::from_iter(open.iter().map(|stream| PollFd::new(&stream.pipe, PollFlags::IN)));
        let pause = Timespec::try_from(SETTLING).map_err(io::Error::other)?;
        let count = rustix::io::retry_on_intr(|| poll(&mut watched, Some(&pause)))?;
        let ready = Vec::from_iter(watched.iter().map(|watched| !watched.revents().is_empty()));
        open.into_iter().zip(ready).filter(|(_, ready)| *ready).try_for_each(|(stream, _)| stream.read())?;
        Ok(count > 0)
    }
}

impl Stream {
    fn new(pipe: impl Into<OwnedFd>) -> Self {
        Self { pipe: pipe.into().into(), heard: Vec::new(), has_ended: false }
    }

    /// Gives the end of all that it has.
    pub fn read_to_end(mut self) -> String {
        while !self.has_ended && self.read().is_ok() {}
        String::from_utf8_lossy(&self.heard).into_owned()
    }

    fn read(&mut self) -> io::Result<()> {
        let mut buffer = [0; 1024];
        let count = self.pipe.read(&mut buffer)?;
        self.heard.drain(..self.heard.len().saturating_sub(STDERR_BYTES));
        self.heard.extend_from_slice(&buffer[..count]);
        self.has_ended = count == 0;
        Ok(())
    }

    fn end_of(&self, word: &str) -> Option<usize> {
        Some(self.heard.windows(word.len()).position(|window| window == word.as_bytes())? + word.len())
    }

    /// If a whole line with the word has come, forgets it and all before it.
    fn take_through_line(&mut self, word: &str) -> bool {
        let end = self
            .end_of(word)
            .and_then(|end| Some(end + self.heard[end..].iter().position(|byte| *byte == b'\n')?));
        end.map(|end| self.heard.drain(..=end)).is_some()
    }

    /// The same for a prompt.
    fn take_prompt(&mut self, prompt: &Prompt, is_settled: bool) -> bool {
        let end = match prompt {
            Prompt::Exactly(text) => self.end_of(text),
            Prompt::Question { words } => {
                let line = self.heard.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
                let line = String::from_utf8_lossy(line).to_lowercase();
                let has = |word: &str| line.contains(&word.to_lowercase());
                let fits = if words.is_empty() {
                    is_settled || has("password")
                } else {
                    words.iter().any(|word| has(word))
                };
                (fits && line.trim_end().ends_with([':', '：'])).then_some(self.heard.len())
            }
        };
        end.map(|end| self.heard.drain(..end)).is_some()
    }
}
