//! `lvm`: volume groups, and their logical and physical volumes. Sizes are text, in gibibytes.

use drover_files::Tool;
use drover_sdk::{Map, Value, map, system};

use crate::machine;

const AS_TABLE: [&str; 6] = ["--noheadings", "--nosuffix", "--units", "g", "--separator", ","];

pub fn gather() -> Value {
    if system::identity().uid != 0 || Tool::find("vgs").is_none() {
        return "N/A".into();
    }
    let groups = report("vgs");
    let logical = if groups.is_empty() { Vec::new() } else { report("lvs") };
    let facts = map! {
        "vgs" => Map::from_iter(groups.iter().filter_map(|row| group(row, &logical))),
        "lvs" => Map::from_iter(logical.iter().filter_map(|row| logical_volume(row))),
        "pvs" => Map::from_iter(report("pvs").iter().filter_map(|row| physical_volume(row))),
    };
    facts.into()
}

fn report(program: &str) -> Vec<Vec<String>> {
    let output = machine::output(program, &AS_TABLE).unwrap_or_default();
    output.lines().map(|line| line.trim().split(',').map(str::to_owned).collect()).collect()
}

fn group<'a>(row: &'a [String], logical: &[Vec<String>]) -> Option<(&'a String, Map)> {
    let [name, physical_count, logical_count, _, _, size, free, ..] = row else { return None };
    let volumes = logical.iter().filter_map(|row| match row.as_slice() {
        [volume, group, _, size, ..] if group == name => Some((volume, map! { "size_g" => size })),
        _ => None,
    });
    let facts = map! {
        "size_g" => size,
        "free_g" => free,
        "num_lvs" => logical_count,
        "num_pvs" => physical_count,
        "lvs" => Map::from_iter(volumes),
    };
    Some((name, facts))
}

fn logical_volume(row: &[String]) -> Option<(&String, Map)> {
    let [name, group, _, size, ..] = row else { return None };
    Some((name, map! { "size_g" => size, "vg" => group }))
}

fn physical_volume(row: &[String]) -> Option<(String, Map)> {
    let [device, group, _, _, size, free, ..] = row else { return None };
    let device = mapper_path(device).unwrap_or_else(|| device.clone());
    Some((device, map! { "size_g" => size, "free_g" => free, "vg" => group }))
}

/// `/dev/mapper/NAME` for `/dev/dm-N`.
fn mapper_path(device: &str) -> Option<String> {
    if !device.starts_with("/dev/dm-") {
        return None;
    }
    let name = machine::output("dmsetup", &["info", "-C", "--noheadings", "-o", "name", device])?;
    Some(format!("/dev/mapper/{name}"))
}
