//! What differs between the file systems of Linux and of macOS.

use std::os::fd::AsFd;

use rustix::fs::{Mode, OFlags, RawMode};
use rustix::io::Result;

/// Opens a file without reading it, where that can be done.
#[cfg(target_os = "linux")]
pub const HANDLE_ALONE: OFlags = OFlags::PATH;
#[cfg(not(target_os = "linux"))]
pub const HANDLE_ALONE: OFlags = OFlags::RDONLY;

pub fn mode(bits: u32) -> Mode {
    Mode::from_raw_mode((bits & 0o7777) as RawMode)
}

#[cfg(target_os = "linux")]
pub fn inode_flags(file: impl AsFd) -> Result<u32> {
    Ok(rustix::fs::ioctl_getflags(file)?.bits())
}

#[cfg(target_os = "linux")]
pub fn set_inode_flags(file: impl AsFd, flags: u32) -> Result<()> {
    rustix::fs::ioctl_setflags(file, rustix::fs::IFlags::from_bits_retain(flags))
}

/// As on a file system of Linux that has none.
#[cfg(not(target_os = "linux"))]
pub fn inode_flags(_: impl AsFd) -> Result<u32> {
    Err(rustix::io::Errno::NOTTY)
}

#[cfg(not(target_os = "linux"))]
pub fn set_inode_flags(file: impl AsFd, _: u32) -> Result<()> {
    inode_flags(file).map(drop)
}
