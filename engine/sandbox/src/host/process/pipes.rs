//! Feeds a program and collects its output at the same time, so that neither side can block the other.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use drover_plugin::Channel;
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, retry_on_intr};

use super::descriptors;
use crate::bindings::wit::process::Output;
use crate::os_error::OsResult;

/// A daemon may keep the pipes open after the program that started it has ended. Ansible stops
/// reading once they have been silent this long, and playbooks get what was written until then.
const SILENCE: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };
const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };
const READ_BYTES: usize = 16 << 10;

/// std refers to this function weakly, so a static build would leave it out. A program with a directory
/// would then start by `fork` and `execvp`, which is slow and runs any file that isn't a program as a
/// shell script. Ansible refuses those.
#[cfg(target_feature = "crt-static")]
#[used]
static SPAWN_IN_DIRECTORY: unsafe extern "C" fn(
    *mut libc::posix_spawn_file_actions_t,
    *const libc::c_char,
) -> libc::c_int = libc::posix_spawn_file_actions_addchdir_np;

static WATCHER: OnceLock<fn(u32, bool)> = OnceLock::new();

/// `watcher` gets each program's process id as it starts, with true, and again once it has ended.
pub fn report_programs_to(watcher: fn(u32, bool)) {
    WATCHER.get_or_init(|| watcher);
}

/// Gives nothing, and kills the program, once it has written more than `most` bytes.
pub fn communicate(command: Command, input: &[u8], most: usize) -> OsResult<Option<Output>> {
    converse(command, input, most, None)
}

/// Hears whole lines as they come, so that a secret is never cut in two, and the rest at the end.
type Listener<'a> = Option<&'a dyn Fn(Channel, &[u8])>;

pub fn converse(
    mut command: Command,
    input: &[u8],
    most: usize,
    listener: Listener,
) -> OsResult<Option<Output>> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = spawn(&mut command)?;
    WATCHER.get().inspect(|watcher| watcher(child.id(), true));
    let collected = collect(&mut child, input, most, listener);
    if !matches!(collected, Ok(Some(_))) {
        child.kill().ok();
    }
    let status = wait(&mut child);
    WATCHER.get().inspect(|watcher| watcher(child.id(), false));
    let status = status?;
    Ok(collected?.map(|[stdout, stderr]| Output { status, stdout, stderr }))
}

/// The exit code, or minus the signal's number.
pub(super) fn wait(child: &mut Child) -> io::Result<i32> {
    let status = child.wait()?;
    Ok(status.code().or(status.signal().map(|signal| -signal)).unwrap_or(-1))
}

/// A script that was just written is "busy" while another thread's child, not yet at its `exec`,
/// still holds a copy of the descriptor that wrote it.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    descriptors::seal();
    for pause in [1, 10, 100] {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            outcome => return outcome,
        }
    }
    command.spawn()
}

fn collect(
    child: &mut Child,
    input: &[u8],
    most: usize,
    listener: Listener,
) -> OsResult<Option<[Vec<u8>; 2]>> {
    let mut pipes = Pipes::take(child, input)?;
    let mut relays =
        [Channel::Stdout, Channel::Stderr].map(|pipe| Relay { pipe, listener, told: 0, searched: 0 });
    while pipes.open().next().is_some() {
        // The second look catches what the program wrote between the silence and its end.
        if !pipes.wait(&SILENCE)? && child.try_wait()?.is_some() && !pipes.wait(&NO_WAIT)? {
            break;
        }
        pipes.feed()?;
        pipes.drain()?;
        if pipes.collected.iter().map(Vec::len).sum::<usize>() > most {
            return Ok(None);
        }
        relays.iter_mut().zip(&pipes.collected).for_each(|(relay, collected)| relay.lines(collected));
    }
    relays.iter_mut().zip(&pipes.collected).for_each(|(relay, collected)| relay.tell(collected));
    Ok(Some(pipes.collected))
}

struct Relay<'a> {
    pipe: Channel,
    listener: Listener<'a>,
    told: usize,
    searched: usize,
}

impl Relay<'_> {
    fn lines(&mut self, collected: &[u8]) {
        let start = std::mem::replace(&mut self.searched, collected.len());
        if let Some(end) =
            self.listener.and_then(|_| collected[start..].iter().rposition(|byte| *byte == b'\n'))
        {
            self.tell(&collected[..=start + end]);
        }
    }

    fn tell(&mut self, collected: &[u8]) {
        let news = &collected[std::mem::replace(&mut self.told, collected.len())..];
        if let Some(listener) = self.listener.filter(|_| !news.is_empty()) {
            listener(self.pipe, news);
        }
    }
}

/// Each pipe is closed as soon as it is finished with.
struct Pipes<'a> {
    stdin: Option<OwnedFd>,
    unsent: &'a [u8],
    outputs: [Option<OwnedFd>; 2],
    collected: [Vec<u8>; 2],
}

impl<'a> Pipes<'a> {
    fn take(child: &mut Child, input: &'a [u8]) -> io::Result<Self> {
        let pipes = Self {
            stdin: child.stdin.take().filter(|_| !input.is_empty()).map(Into::into),
            unsent: input,
            outputs: [child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)],
            collected: Default::default(),
        };
        pipes.open().try_for_each(|(pipe, _)| ioctl_fionbio(pipe, true))?;
        Ok(pipes)
    }

    fn open(&self) -> impl Iterator<Item = (&OwnedFd, PollFlags)> {
        let outputs = self.outputs.iter().flatten().map(|pipe| (pipe, PollFlags::IN));
        self.stdin.iter().map(|pipe| (pipe, PollFlags::OUT)).chain(outputs)
    }

    /// Whether any pipe became ready in time.
    fn wait(&self, timeout: &Timespec) -> io::Result<bool> {
        let mut watched: Vec<_> = self.open().map(|(pipe, event)| PollFd::new(pipe, event)).collect();
        Ok(retry_on_intr(|| poll(&mut watched, Some(timeout)))? > 0)
    }

    fn feed(&mut self) -> io::Result<()> {
        let Some(stdin) = &self.stdin else { return Ok(()) };
        match rustix::io::write(stdin, self.unsent) {
            Ok(count) => self.unsent = &self.unsent[count..],
            Err(Errno::AGAIN | Errno::INTR) => {}
            // The program wants no more of it.
            Err(Errno::PIPE) => self.unsent = &[],
            Err(errno) => return Err(errno.into()),
        }
        if self.unsent.is_empty() {
            self.stdin = None;
        }
        Ok(())
    }

    fn drain(&mut self) -> OsResult<()> {
        for (output, collected) in self.outputs.iter_mut().zip(&mut self.collected) {
            let Some(pipe) = output else { continue };
            collected.reserve(READ_BYTES);
            match rustix::io::read(pipe, spare_capacity(collected)) {
                Ok(0) => *output = None,
                Ok(_) | Err(Errno::AGAIN | Errno::INTR) => {}
                Err(errno) => return Err(errno.into()),
            }
        }
        Ok(())
    }
}
