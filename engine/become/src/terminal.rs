use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

/// A pseudo-terminal's far side. While it is held, the near side has no end.
pub struct Terminal {
    pub device: OwnedFd,
}

impl Terminal {
    /// Makes a new one the command's `/dev/tty`. Closing the near side, which comes back too, hangs up.
    pub fn attach(command: &mut Command) -> io::Result<(Self, OwnedFd)> {
        let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&screen, rustix::io::FdFlags::CLOEXEC)?;
        grantpt(&screen)?;
        unlockpt(&screen)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let device = rustix::fs::open(ptsname(&screen, Vec::new())?, flags, Mode::empty())?;
        let for_child = device.try_clone()?;
        let take_control =
            move || Ok(rustix::process::setsid().and_then(|_| rustix::process::ioctl_tiocsctty(&for_child))?);
        // SAFETY: between the fork and the exec it makes two system calls, and allocates nothing.
        unsafe { command.pre_exec(take_control) };
        Ok((Self { device }, screen))
    }
}
