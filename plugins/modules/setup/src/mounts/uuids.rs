//! The UUIDs of the file systems on block devices.

use std::cell::LazyCell;

use drover_sdk::fs;

use crate::machine;

const BY_UUID: &str = "/dev/disk/by-uuid";

/// Each device's real path, with its UUID. They are read on first use.
pub struct Uuids(LazyCell<Vec<(String, String)>>);

impl Uuids {
    pub fn new() -> Self {
        Self(LazyCell::new(read))
    }

    pub fn of(&self, device: &str) -> Option<&str> {
        let device = device.starts_with("/dev/").then(|| fs::real_path(device).ok())??;
        self.0.iter().find(|(own, _)| *own == device).map(|(_, uuid)| uuid.as_str())
    }
}

/// udev's links cost no process, but not every system has udev.
fn read() -> Vec<(String, String)> {
    let linked = machine::list(BY_UUID).into_iter().map(|uuid| (format!("{BY_UUID}/{uuid}"), uuid));
    let mut pairs = Vec::from_iter(linked);
    if pairs.is_empty() {
        let arguments = ["--list", "--noheadings", "--paths", "--output", "NAME,UUID", "--exclude", "2"];
        let listing = machine::output("lsblk", &arguments).unwrap_or_default();
        let listed = machine::fields(&listing, ' ').filter(|(_, uuid)| !uuid.is_empty());
        pairs.extend(listed.map(|(device, uuid)| (device.to_owned(), uuid.to_owned())));
    }
    pairs.into_iter().filter_map(|(device, uuid)| Some((fs::real_path(&device).ok()?, uuid))).collect()
}
