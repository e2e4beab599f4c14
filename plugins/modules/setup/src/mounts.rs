//! `mounts`: the file systems that have a device or a server behind them.

use drover_files::program;
use drover_sdk::fs::{self, Usage};
use drover_sdk::{Map, log, map};

use crate::machine;

const BY_UUID: &str = "/dev/disk/by-uuid";

pub fn gather(timeout: i64) -> Vec<Map> {
    let (mounts, details) =
        (machine::read("/proc/mounts"), machine::read("/proc/self/mountinfo").unwrap_or_default());
    let uuids: Vec<_> = machine::list(BY_UUID)
        .into_iter()
        .map(|uuid| (fs::real_path(&format!("{BY_UUID}/{uuid}")).ok(), uuid))
        .collect();
    let describe = |line: &str| {
        let [device, escaped_mount, kind, options, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (device, mount) = (unescape(device), unescape(escaped_mount));
        if !(device.starts_with(['/', '\\']) || device.contains(":/")) || kind == "none" {
            return None;
        }
        let is_remote = !device.starts_with('/') || device.starts_with("//");
        let real_device = (!is_remote).then(|| fs::real_path(&device).ok()).flatten();
        let uuid = uuids.iter().find(|(target, _)| target.is_some() && *target == real_device);
        let mut facts = map! {
            "mount" => &mount,
            "device" => device,
            "fstype" => kind,
            "options" => format!("{options}{}", if is_bound(escaped_mount, &details) { ",bind" } else { "" }),
            "dump" => 0,
            "passno" => 0,
            "uuid" => uuid.map_or("N/A", |(_, uuid)| uuid),
        };
        let usage =
            if is_remote { remote_usage(&mount, timeout) } else { fs::file_system_usage(&mount).ok() };
        facts.extend(usage.map(sizes).unwrap_or_default());
        Some(facts)
    };
    mounts.unwrap_or_default().lines().filter_map(describe).collect()
}

/// Whether what is mounted there is only a part of its file system.
fn is_bound(mount: &str, mountinfo: &str) -> bool {
    mountinfo.lines().any(|line| {
        let mut words = line.split(' ').skip(3);
        words.next() != Some("/") && words.next() == Some(mount)
    })
}

/// A dead server would block the call for ever, so another process makes it, and can be killed.
fn remote_usage(mount: &str, timeout: i64) -> Option<Usage> {
    if program::find("timeout").is_none() {
        return fs::file_system_usage(mount).ok();
    }
    let arguments = ["-s", "KILL", &timeout.max(1).to_string(), "stat", "-f", "-c", "%S %b %a %c %d", mount];
    let Some(output) = machine::output("timeout", &arguments) else {
        log::warning(&format!("The size of {mount} could not be read within gather_timeout."));
        return None;
    };
    let numbers: Vec<_> = output.split(' ').filter_map(|number| number.parse().ok()).collect();
    let [block_size, blocks, available_blocks, inodes, available_inodes] = numbers.try_into().ok()?;
    Some(Usage { block_size, blocks, available_blocks, inodes, available_inodes })
}

fn sizes(usage: Usage) -> Map {
    map! {
        "size_total" => usage.blocks.saturating_mul(usage.block_size),
        "size_available" => usage.available_blocks.saturating_mul(usage.block_size),
        "block_size" => usage.block_size,
        "block_total" => usage.blocks,
        "block_available" => usage.available_blocks,
        "block_used" => usage.blocks.saturating_sub(usage.available_blocks),
        "inode_total" => usage.inodes,
        "inode_available" => usage.available_inodes,
        "inode_used" => usage.inodes.saturating_sub(usage.available_inodes),
    }
}

/// The kernel writes these four characters in octal.
fn unescape(word: &str) -> String {
    word.replace(r"\040", " ").replace(r"\011", "\t").replace(r"\012", "\n").replace(r"\134", r"\")
}
