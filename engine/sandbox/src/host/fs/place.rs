//! Follows a path one handle at a time, so that what was judged is what is acted on.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cap_fs_ext::DirExt;
use cap_std::ambient_authority;
use cap_std::fs::Dir;
use drover_grants::{LONGEST_PATH, MOST_LINKS};
use rustix::fs::{AtFlags, CWD, Mode, OFlags};
use rustix::io::Errno;

use super::portable::HANDLE_ALONE;
use crate::DESCRIPTORS;

/// Each directory on the way takes a descriptor.
const DEEPEST: usize = 256;

/// Only those of Linux lead to the files themselves.
static HAS_DESCRIPTORS: LazyLock<bool> =
    LazyLock::new(|| cfg!(target_os = "linux") && Path::new(DESCRIPTORS).is_dir());

/// A name in a directory that is held open. For ordinary access it is a whole path.
pub struct Place {
    /// Absolute and, unless access is ordinary, with its links resolved.
    pub path: PathBuf,
    directory: Option<Dir>,
    pub name: OsString,
    /// Whether the system is to follow a link that it finds there.
    pub follows: bool,
}

/// A path for the calls that take no directory. It means one file for as long as this lives.
pub struct Pinned {
    pub path: PathBuf,
    pub follows: bool,
    _handle: Option<OwnedFd>,
}

impl Place {
    pub fn ordinary(path: PathBuf, follows: bool) -> Self {
        Self { name: path.clone().into(), path, directory: None, follows }
    }

    /// Gives where an absolute path leads even if it can't be reached, so that the error can be
    /// withheld from whoever may not look there.
    pub fn walk(path: &Path, follows: bool) -> (PathBuf, io::Result<Self>) {
        let bytes = path.as_os_str().as_encoded_bytes();
        let mut walk = Walk { pending: Vec::new(), path: "/".into(), directories: Vec::new(), links: 0 };
        if bytes.len() > LONGEST_PATH {
            return (walk.path, Err(Errno::NAMETOOLONG.into()));
        }
        walk.pending.extend(parts_backwards(path));
        let outcome = walk.run(follows, bytes.ends_with(b"/") || bytes.ends_with(b"/."));
        while let Some(part) = walk.pending.pop() {
            if part == ".." { _ = walk.path.pop() } else { walk.path.push(part) }
        }
        (walk.path, outcome)
    }

    /// A path that has no links in it, unless one has come since.
    pub fn exactly(path: &Path) -> Option<Self> {
        Self::walk(path, false).1.ok().filter(|place| place.path == path)
    }

    pub fn directory(&self) -> BorrowedFd<'_> {
        self.directory.as_ref().map_or(CWD, Dir::as_fd)
    }

    pub fn at_flags(&self) -> AtFlags {
        if self.follows { AtFlags::empty() } else { AtFlags::SYMLINK_NOFOLLOW }
    }

    pub fn open(&self, mut flags: OFlags, mode: Mode) -> io::Result<OwnedFd> {
        flags.set(OFlags::NOFOLLOW, !self.follows);
        Ok(rustix::fs::openat(self.directory(), &self.name, flags | OFlags::CLOEXEC, mode)?)
    }

    pub fn link_text(&self) -> io::Result<PathBuf> {
        use std::os::unix::ffi::OsStringExt;
        Ok(OsString::from_vec(rustix::fs::readlinkat(self.directory(), &self.name, [])?.into_bytes()).into())
    }

    pub fn pin(&self) -> io::Result<Pinned> {
        if self.directory.is_none() || !*HAS_DESCRIPTORS {
            return Ok(Pinned { path: self.path.clone(), follows: self.follows, _handle: None });
        }
        let handle = self.open(HANDLE_ALONE, Mode::empty())?;
        // Following this leads to what the handle is of, and no further even if that is a link.
        Ok(Pinned { path: descriptor_path(handle.as_fd()), follows: true, _handle: Some(handle) })
    }

    /// A path whose folder stays the same for as long as this lives.
    pub fn within_pinned_folder(&self) -> PathBuf {
        match &self.directory {
            Some(directory) if *HAS_DESCRIPTORS => descriptor_path(directory.as_fd()).join(&self.name),
            _ => self.path.clone(),
        }
    }

    pub fn remove_all(&self) -> io::Result<()> {
        match &self.directory {
            Some(directory) => {
                directory.remove_file(&self.name).or_else(|_| directory.remove_dir_all(&self.name))
            }
            None => std::fs::remove_file(&self.name),
        }
    }
}

fn descriptor_path(descriptor: BorrowedFd) -> PathBuf {
    Path::new(DESCRIPTORS).join(descriptor.as_raw_fd().to_string())
}

/// cap-std takes each step. It refuses absolute links and `..` at the top, so those are done here.
struct Walk {
    pending: Vec<OsString>,
    path: PathBuf,
    /// One for the root, and one for each part of `path` that has been entered.
    directories: Vec<Dir>,
    links: usize,
}

impl Walk {
    fn run(&mut self, follows: bool, is_directory: bool) -> io::Result<Place> {
        self.directories.push(Dir::open_ambient_dir("/", ambient_authority())?);
        while let Some(part) = self.pending.pop() {
            if part == ".." {
                self.directories.truncate(self.directories.len() - usize::from(self.path.pop()));
                continue;
            }
            self.path.push(&part);
            let is_last = self.pending.is_empty();
            if (!is_last || follows || is_directory) && self.follow(&part)? {
                continue;
            }
            if self.directories.len() > DEEPEST {
                return Err(Errno::NAMETOOLONG.into());
            }
            if is_last {
                let is_other = || self.here().symlink_metadata(&part).is_ok_and(|found| !found.is_dir());
                return if is_directory && is_other() {
                    Err(Errno::NOTDIR.into())
                } else {
                    Ok(self.at(part))
                };
            }
            let entered = self.here().open_dir_nofollow(&part)?;
            self.directories.push(entered);
        }
        let name = self.path.file_name().map(OsStr::to_owned);
        self.directories.truncate(self.directories.len() - usize::from(name.is_some()));
        Ok(self.at(name.unwrap_or(".".into())))
    }

    fn here(&self) -> &Dir {
        self.directories.last().expect("the root is never left")
    }

    fn at(&mut self, name: OsString) -> Place {
        Place { path: self.path.clone(), directory: self.directories.pop(), name, follows: false }
    }

    /// Says whether it was a link.
    fn follow(&mut self, name: &OsStr) -> io::Result<bool> {
        let Ok(text) = self.here().read_link_contents(name) else { return Ok(false) };
        self.links += 1;
        if self.links > MOST_LINKS || is_in_process(&self.path) {
            return Err(Errno::LOOP.into());
        }
        self.path.pop();
        if text.is_absolute() {
            self.path = "/".into();
            self.directories.truncate(1);
        }
        self.pending.extend(parts_backwards(&text));
        Ok(true)
    }
}

/// A link such as `/proc/1/root` leads straight to a file, whatever its text says.
pub fn is_in_process(path: &Path) -> bool {
    let process = path.strip_prefix("/proc").ok().and_then(|rest| rest.iter().next());
    process.is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}

fn parts_backwards(path: &Path) -> impl Iterator<Item = OsString> {
    path.iter().rev().filter(|part| *part != "/" && *part != ".").map(OsStr::to_owned)
}
