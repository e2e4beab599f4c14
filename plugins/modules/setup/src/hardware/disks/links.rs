//! The other names of block devices, and the devices that are built on them.

use std::collections::BTreeMap;

use drover_sdk::Map;

use super::DISKS;
use crate::machine;

/// Sorted names, by the kernel's name for the device.
type Names = BTreeMap<String, Vec<String>>;

pub struct Links([(&'static str, Names); 5]);

impl Links {
    pub fn read(disks: &[String]) -> Self {
        Self([
            ("ids", links_in("by-id")),
            ("uuids", links_in("by-uuid")),
            ("labels", links_in("by-label")),
            ("paths", links_in("by-path")),
            ("masters", masters(disks)),
        ])
    }

    pub fn names(&self, kind: &str, device: &str) -> &[String] {
        let names = self.0.iter().find(|(own, _)| *own == kind).and_then(|(_, names)| names.get(device));
        names.map_or(&[], Vec::as_slice)
    }

    pub fn of(&self, device: &str) -> Map {
        self.0.iter().map(|(kind, _)| (*kind, self.names(kind, device).to_vec())).collect()
    }

    pub fn into_facts(self) -> Map {
        self.0.into_iter().map(|(kind, names)| (kind, Map::from_iter(names))).collect()
    }
}

fn links_in(folder: &str) -> Names {
    let mut names = Names::new();
    for name in machine::list(&format!("/dev/disk/{folder}")) {
        if let Some(device) = machine::linked_name(&format!("/dev/disk/{folder}/{name}")) {
            names.entry(device).or_default().push(name);
        }
    }
    names
}

fn masters(disks: &[String]) -> Names {
    let mut names = Names::new();
    for disk in disks {
        for part in machine::list(&format!("{DISKS}/{disk}/slaves")) {
            names.entry(part).or_default().push(disk.clone());
        }
    }
    names
}
