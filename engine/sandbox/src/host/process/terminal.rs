//! A program on a pseudo-terminal.

use std::fs::File;
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, retry_on_intr};
use rustix::termios::{LocalModes, OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};
use wasmtime::component::Resource;

use super::pipes::{spawn, wait};
use crate::bindings::wit::process::HostTerminal;
use crate::host::Host;
use crate::host::handles::read_some;
use crate::os_error::OsResult;

const SIZE: Winsize = Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };

/// How often silence is checked against the program's end: a daemon may keep the terminal open.
const GLANCE: Duration = Duration::from_millis(200);

pub struct Terminal {
    child: Child,
    screen: File,
}

impl Terminal {
    pub(super) fn start(mut command: Command, echo: bool) -> io::Result<Self> {
        let (far_side, screen) = drover_become::Terminal::attach(&mut command)?;
        let mut modes = tcgetattr(&far_side.device)?;
        modes.local_modes.set(LocalModes::ECHO, echo);
        tcsetattr(&far_side.device, OptionalActions::Now, &modes)?;
        tcsetwinsize(&far_side.device, SIZE)?;
        ioctl_fionbio(&screen, true)?;
        command
            .stdin(far_side.device.try_clone()?)
            .stdout(far_side.device.try_clone()?)
            .stderr(far_side.device);
        Ok(Self { child: spawn(&mut command)?, screen: screen.into() })
    }

    /// Says false if the program has ended first.
    fn wait_until(&mut self, event: PollFlags, milliseconds: u32) -> io::Result<bool> {
        let deadline = Instant::now() + Duration::from_millis(milliseconds.into());
        loop {
            let has_ended = self.child.try_wait()?.is_some();
            let left = deadline.saturating_duration_since(Instant::now());
            let pause = Timespec::try_from(left.min(GLANCE)).map_err(io::Error::other)?;
            match retry_on_intr(|| poll(&mut [PollFd::new(&self.screen, event)], Some(&pause)))? {
                1.. => return Ok(true),
                _ if has_ended => return Ok(false),
                _ if left.is_zero() => return Err(Errno::TIMEDOUT.into()),
                _ => {}
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl HostTerminal for Host {
    fn read(&mut self, handle: Resource<Terminal>, milliseconds: u32) -> OsResult<Vec<u8>> {
        let terminal = self.handles.get(&handle)?;
        if !terminal.wait_until(PollFlags::IN, milliseconds)? {
            return Ok(Vec::new());
        }
        match read_some(&mut terminal.screen, u16::MAX.into()) {
            // Linux's way to say that the far side is closed.
            Err(error) if Errno::from_io_error(&error) == Some(Errno::IO) => Ok(Vec::new()),
            outcome => Ok(outcome?),
        }
    }

    fn write(&mut self, handle: Resource<Terminal>, bytes: Vec<u8>, milliseconds: u32) -> OsResult<()> {
        let (terminal, mut unsent) = (self.handles.get(&handle)?, &bytes[..]);
        while !unsent.is_empty() && terminal.wait_until(PollFlags::OUT, milliseconds)? {
            unsent = &unsent[retry_on_intr(|| rustix::io::write(&terminal.screen, unsent))?..];
        }
        Ok(())
    }

    fn wait(&mut self, handle: Resource<Terminal>) -> OsResult<i32> {
        Ok(wait(&mut self.handles.get(&handle)?.child)?)
    }

    fn drop(&mut self, handle: Resource<Terminal>) -> wasmtime::Result<()> {
        self.handles.close(handle)
    }
}
