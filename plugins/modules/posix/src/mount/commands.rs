//! The system's `mount` and `umount`. An error's message is what the program printed.

use drover_files::Tool;
use drover_sdk::{Result, bail};

use super::{Mount, State};
use crate::operand;

pub fn mount(mount: &Mount) -> Result<()> {
    run(&Tool::require("mount")?.with(subject(mount)))
}

pub fn unmount(path: &str) -> Result<()> {
    run(&Tool::require("umount")?.with([operand(path)]))
}

/// Where a file system can't take new options in place, it is mounted afresh.
pub fn remount(wanted: &Mount) -> Result<()> {
    remount_in_place(wanted).or_else(|_| unmount(&wanted.path).and_then(|()| mount(wanted)))
}

pub fn remount_in_place(mount: &Mount) -> Result<()> {
    let options = match mount.state {
        State::Remounted if mount.options() != "defaults" => format!("remount,{}", mount.options()),
        // Without `bind`, an option such as `ro` would reach the whole file system behind the folder.
        _ if mount.is_bind() => "remount,bind".to_owned(),
        _ => "remount".to_owned(),
    };
    run(&Tool::require("mount")?.with(["-o", &options]).with(subject(mount)))
}

/// The arguments that say what to mount, and where.
fn subject(mount: &Mount) -> Vec<String> {
    let mut words = Vec::new();
    if mount.state == State::Ephemeral {
        words.extend(["-t".to_owned(), mount.fstype.clone().unwrap_or_default()]);
        if mount.options() != "defaults" {
            words.extend(["-o".to_owned(), mount.options()]);
        }
        words.extend(mount.src.as_deref().map(operand));
    } else if mount.fstab_path() != "/etc/fstab" {
        words.extend(["-T", mount.fstab_path()].map(str::to_owned));
    }
    words.push(operand(&mount.path));
    words
}

fn run(program: &Tool) -> Result<()> {
    let ran = program.run()?;
    if !ran.succeeded() {
        bail!("{}{}", ran.stdout, ran.stderr);
    }
    Ok(())
}
