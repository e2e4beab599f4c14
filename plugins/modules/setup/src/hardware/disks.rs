//! `devices` and `device_links`: the block devices and their partitions.

mod links;

use std::cell::OnceCell;

use drover_files::{Tool, wildcard};
use drover_sdk::{Map, Value, fs, map};

use self::links::Links;
use crate::machine::{self, field};

const DISKS: &str = "/sys/block";
/// sysfs counts in these, whatever the device's own sectors are.
const UNIT: u64 = 512;

struct Survey {
    links: Links,
    sg_inq: Option<Tool>,
    pci_listing: OnceCell<String>,
}

pub fn gather() -> Map {
    let names = machine::list(DISKS);
    let survey =
        Survey { links: Links::read(&names), sg_inq: Tool::find("sg_inq"), pci_listing: OnceCell::new() };
    let devices = Map::from_iter(names.iter().map(|name| (name, survey.disk(name))));
    map! { "devices" => devices, "device_links" => survey.links.into_facts() }
}

impl Survey {
    fn disk(&self, name: &str) -> Map {
        let folder = format!("{DISKS}/{name}");
        let read = |file| machine::read(&format!("{folder}/{file}")).filter(|text| !text.is_empty());
        let (bytes, sector_size) = (size(&folder), sector_size(&folder));
        let schedulers = read("queue/scheduler").unwrap_or_default();
        let partitions = machine::list(&folder).into_iter().filter(|entry| entry.starts_with(name));
        let mut facts = map! {
            // Ansible says so of every device.
            "virtual" => 1,
            "links" => self.links.of(name),
            "vendor" => read("device/vendor"),
            "model" => read("device/model"),
            "sas_address" => read("device/sas_address"),
            "sas_device_handle" => read("device/sas_device_handle"),
            "removable" => read("removable"),
            "support_discard" => read("queue/discard_granularity"),
            "rotational" => read("queue/rotational"),
            "scheduler_mode" => schedulers.split(['[', ']']).nth(1).unwrap_or_default(),
            "partitions" => Map::from_iter(partitions.map(|entry| (entry.clone(), self.partition(&folder, &entry)))),
            "sectors" => bytes / sector_size.unwrap_or(UNIT),
            "sectorsize" => sector_size.map_or(UNIT.into(), |size| Value::from(size.to_string())),
            "size" => readable_size(bytes),
            "host" => self.controller(&folder).unwrap_or_default(),
            "holders" => holders(&folder),
        };
        let serial =
            self.sg_inq.as_ref().map_or_else(|| read("device/serial"), |tool| inquire_serial(tool, name));
        facts.extend(serial.map(|serial| ("serial", serial)));
        let wwn = self.links.names("ids", name).iter().find_map(|id| id.strip_prefix("wwn-"));
        facts.extend(wwn.map(|wwn| ("wwn", wwn)));
        facts
    }

    fn partition(&self, disk_folder: &str, name: &str) -> Map {
        let folder = format!("{disk_folder}/{name}");
        let bytes = size(&folder);
        map! {
            "links" => self.links.of(name),
            "start" => machine::read(&format!("{folder}/start")),
            "sectors" => bytes / UNIT,
            "sectorsize" => UNIT,
            "size" => readable_size(bytes),
            "uuid" => self.links.names("uuids", name).first(),
            "holders" => holders(&folder),
        }
    }

    /// How `lspci` describes the PCI device nearest to the disk.
    fn controller(&self, folder: &str) -> Option<&str> {
        let place = fs::read_link(folder).ok()?;
        let address = place.rsplit('/').find(|part| wildcard::matches("????:??:??.[0-7]", part))?;
        let listing = self.pci_listing.get_or_init(|| machine::output("lspci", &["-D"]).unwrap_or_default());
        field(listing, ' ', address)
    }
}

fn number(path: &str) -> Option<u64> {
    machine::read(path)?.parse().ok()
}

fn size(folder: &str) -> u64 {
    number(&format!("{folder}/size")).unwrap_or(0).saturating_mul(UNIT)
}

fn sector_size(folder: &str) -> Option<u64> {
    let files = ["logical_block_size", "hw_sector_size"].into_iter();
    files.filter_map(|file| number(&format!("{folder}/queue/{file}"))).find(|size| *size > 0)
}

/// Ansible lists only the device mapper's, by their own names.
fn holders(folder: &str) -> Value {
    let names = machine::list(&format!("{folder}/holders")).into_iter();
    names.filter_map(|name| machine::read(&format!("{folder}/holders/{name}/dm/name"))).collect()
}

fn inquire_serial(sg_inq: &Tool, name: &str) -> Option<String> {
    let output = machine::output_of(sg_inq, &[&format!("/dev/{name}")])?;
    let serial =
        field(&output, ':', "Unit serial number").or_else(|| field(&output, ':', "Serial number"))?;
    serial.split_whitespace().next().map(str::to_owned)
}

fn readable_size(bytes: u64) -> String {
    const UNITS: [&str; 7] = ["Bytes", "KB", "MB", "GB", "TB", "PB", "EB"];
    let power = bytes.checked_ilog(1024).unwrap_or(0);
    format!("{:.2} {}", bytes as f64 / 1024_u64.pow(power) as f64, UNITS[power as usize])
}
