//! The subset `hardware`. Processors and memory are here.

pub mod adapters;
mod disks;
pub mod firmware;
mod lvm;

use std::collections::BTreeSet;

use drover_sdk::{Map, Result, Value, map};

use crate::machine::{self, field, fields};
use crate::{Gathering, mounts};

pub fn gather(gathering: &Gathering) -> Result<Map> {
    let read = |path| machine::read(path).unwrap_or_default();
    let mut facts = processors(&read("/proc/cpuinfo"));
    facts.extend(usable_processors(&read("/proc/self/status")).map(|count| ("processor_nproc", count)));
    facts.extend(memory(&read("/proc/meminfo")));
    facts.extend(firmware::gather());
    facts.extend(disks::gather());
    facts.insert("lvm", lvm::gather());
    let uptime = read("/proc/uptime").split('.').next().and_then(|seconds| seconds.parse::<u64>().ok());
    facts.extend(uptime.map(|seconds| ("uptime_seconds", seconds)));
    Ok(facts.with("mounts", mounts::gather(gathering.arguments.gather_timeout)))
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
