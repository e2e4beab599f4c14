//! Processors, memory, the firmware's tables and the names of storage adapters.

use std::collections::BTreeSet;

use drover_files::wildcard;
use drover_sdk::{Map, Result, Value, map};

use crate::machine::{self, field, fields};
use crate::{Gathering, mounts};

/// Facts that have the name of their file in `/sys/class/dmi/id`.
const FIRMWARE: &str = "bios_date bios_vendor bios_version board_asset_tag board_name board_serial board_vendor \
    board_version chassis_asset_tag chassis_serial chassis_vendor chassis_version product_name product_serial \
    product_uuid product_version";

/// SMBIOS's chassis types, from 0.
const FORM_FACTORS: &str = "Unknown,Other,Unknown,Desktop,Low Profile Desktop,Pizza Box,Mini Tower,Tower,Portable,\
    Laptop,Notebook,Hand Held,Docking Station,All In One,Sub Notebook,Space-saving,Lunch Box,Main Server Chassis,\
    Expansion Chassis,Sub Chassis,Bus Expansion Chassis,Peripheral Chassis,RAID Chassis,Rack Mount Chassis,\
    Sealed-case PC,Multi-system,CompactPCI,AdvancedTCA,Blade,Blade Enclosure,Tablet,Convertible,Detachable,\
    IoT Gateway,Embedded PC,Mini PC,Stick PC";

pub fn gather(gathering: &Gathering) -> Result<Map> {
    let read = |path| machine::read(path).unwrap_or_default();
    let mut facts = processors(&read("/proc/cpuinfo"));
    facts.extend(usable_processors(&read("/proc/self/status")).map(|count| ("processor_nproc", count)));
    facts.extend(memory(&read("/proc/meminfo")));
    facts.extend(FIRMWARE.split_whitespace().map(|name| (name, firmware(name))));
    facts.insert("system_vendor", firmware("sys_vendor"));
    let form_factor =
        firmware("chassis_type").parse().ok().and_then(|index| FORM_FACTORS.split(',').nth(index));
    facts.insert("form_factor", form_factor.unwrap_or("NA"));
    let uptime = read("/proc/uptime").split('.').next().and_then(|seconds| seconds.parse::<u64>().ok());
    facts.extend(uptime.map(|seconds| ("uptime_seconds", seconds)));
    Ok(facts.with("mounts", mounts::gather(gathering.arguments.gather_timeout)))
}

pub fn firmware(name: &str) -> String {
    machine::read(&format!("/sys/class/dmi/id/{name}"))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "NA".into())
}

fn processors(cpuinfo: &str) -> Map {
    let values = |key: &'static str| {
        fields(cpuinfo, ':').filter(move |(name, _)| *name == key).map(|(_, value)| value)
    };
    let number = |key| {
        field(cpuinfo, ':', key).and_then(|value| value.parse::<usize>().ok()).filter(|number| *number > 0)
    };
    let logical = values("processor").count();
    let sockets = values("physical id").collect::<BTreeSet<_>>().len();
    let cores = number("cpu cores").unwrap_or(1);
    let is_name =
        |key: &str| matches!(key, "processor" | "Processor" | "vendor_id" | "Vendor" | "model name" | "cpu");
    let mut facts = map! {
        "processor" => Value::from_iter(fields(cpuinfo, ':').filter(|(key, _)| is_name(key)).map(|(_, value)| value)),
        // Most architectures but x86 name no sockets, and Ansible then counts each processor as one.
        "processor_count" => if sockets == 0 { logical } else { sockets },
        "processor_cores" => cores,
        "processor_threads_per_core" => number("siblings").map_or(1, |siblings| (siblings / cores).max(1)),
        "processor_vcpus" => number("# processors").unwrap_or(logical),
    };
    facts.extend(
        field(cpuinfo, ':', "flags").map(|flags| ("flags", Value::from_iter(flags.split_whitespace()))),
    );
    facts
}

fn usable_processors(status: &str) -> Option<u32> {
    let mask = field(status, ':', "Cpus_allowed")?;
    Some(mask.chars().filter_map(|digit| digit.to_digit(16)).map(u32::count_ones).sum())
}

fn memory(meminfo: &str) -> Map {
    let mebibytes = |key| {
        let kibibytes =
            field(meminfo, ':', key).and_then(|value| value.split(' ').next()?.parse::<i64>().ok());
        kibibytes.unwrap_or(0) / 1024
    };
    let [total, free, swap_total, swap_free] =
        ["MemTotal", "MemFree", "SwapTotal", "SwapFree"].map(mebibytes);
    let reclaimable = free + mebibytes("Cached") + mebibytes("Buffers");
    let usage = |total: i64, free: i64| map! { "total" => total, "free" => free, "used" => total - free };
    map! {
        "memtotal_mb" => total,
        "memfree_mb" => free,
        "swaptotal_mb" => swap_total,
        "swapfree_mb" => swap_free,
        "memory_mb" => map! {
            "real" => usage(total, free),
            "nocache" => map! { "free" => reclaimable, "used" => total - reclaimable },
            "swap" => usage(swap_total, swap_free).with("cached", mebibytes("SwapCached")),
        },
    }
}

pub fn iscsi(_: &Gathering) -> Result<Map> {
    let text = machine::read("/etc/iscsi/initiatorname.iscsi").unwrap_or_default();
    Ok(map! { "iscsi_iqn" => field(&text, '=', "InitiatorName").unwrap_or_default() })
}

pub fn nvme(_: &Gathering) -> Result<Map> {
    let text = machine::read("/etc/nvme/hostnqn").unwrap_or_default();
    Ok(map! { "hostnqn" => text.lines().find(|line| line.starts_with("nqn.")).unwrap_or_default() })
}

pub fn fibre_channel(_: &Gathering) -> Result<Map> {
    let names = wildcard::find("/sys/class/fc_host", "*/port_name")
        .into_iter()
        .filter_map(|path| machine::read(&path));
    Ok(
        map! { "fibre_channel_wwn" => Value::from_iter(names.map(|name| name.trim_start_matches("0x").to_owned())) },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(cpuinfo: &str) -> [String; 4] {
        let facts = processors(cpuinfo);
        ["count", "cores", "threads_per_core", "vcpus"]
            .map(|name| facts.get(&format!("processor_{name}")).unwrap().to_string())
    }

    #[test]
    fn processors_are_counted_with_or_without_sockets() {
        let x86 = |index| {
            format!("processor\t: {index}\nphysical id\t: {}\nsiblings\t: 4\ncpu cores\t: 2\n\n", index / 4)
        };
        assert_eq!(counts(&(0..8).map(x86).collect::<String>()), ["2", "2", "2", "8"]);
        assert_eq!(counts("processor\t: 0\nBogoMIPS\t: 50\n\nprocessor\t: 1\n"), ["2", "1", "1", "2"]);
        assert_eq!(usable_processors("Cpus_allowed:\t1,000000f3\nCpus_allowed_list:\t0"), Some(7));
    }
}
