//! A home that `useradd` didn't make.

use drover_files::{Attributes, Tool, directory, path};
use drover_sdk::Result;
use drover_sdk::fs::{self, FileKind, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::system::User;

pub fn create_parents(home: &str) -> Result<()> {
    match path::parent(home.trim_end_matches('/')) {
        "" => Ok(()),
        parent => directory::create_all(parent, &Attributes::default()).map(drop),
    }
}

/// Copies the skeleton there, and gives it to the user. As in Ansible, links keep their owner.
pub fn create(user: &User, skeleton: Option<&str>, umask: Option<&str>) -> Result<()> {
    let (home, skeleton) = (&user.home, skeleton.unwrap_or("/etc/skel"));
    create_parents(home)?;
    fs::create_directory(home, 0o700)?;
    if directory::is_directory(skeleton) {
        Tool::require("cp")?.with(["-RPp", "--", &format!("{skeleton}/."), home]).check()?;
    }
    fs::set_mode(home, mode(umask))?;
    let give = |path: &str| Ok(fs::set_owner(path, Some(user.uid), Some(user.gid), Links::NoFollow)?);
    // The home comes last, so that the user can't swap what is still to be given.
    directory::walk(home, &mut |path, kind| if kind == FileKind::Symlink { Ok(()) } else { give(path) })?;
    give(home)
}

fn mode(umask: Option<&str>) -> u32 {
    let defaults = fs::read("/etc/login.defs").map(|bytes| decode_os_text(&bytes)).unwrap_or_default();
    let octal = |text: &str| u32::from_str_radix(text.trim(), 8).ok();
    let default = |key: &str| defaults.lines().filter_map(|line| octal(line.strip_prefix(key)?)).next_back();
    let unmasked = |umask: u32| 0o777 & !umask;
    default("HOME_MODE").or(umask.and_then(octal).or(default("UMASK")).map(unmasked)).unwrap_or(0o755)
}
