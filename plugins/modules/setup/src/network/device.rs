//! What sysfs says of a network device.

use drover_sdk::{Map, Value, map};

use crate::machine;

const DEVICES: &str = "/sys/class/net";

pub fn names() -> Vec<String> {
    let is_device = |name: &String| machine::exists(&format!("{DEVICES}/{name}/ifindex"));
    machine::list(DEVICES).into_iter().filter(is_device).collect()
}

pub fn describe(name: &str) -> Map {
    let path = |file: &str| format!("{DEVICES}/{name}/{file}");
    let read = |file| machine::read(&path(file));
    let number = |file| read(file)?.parse::<i64>().ok();
    let linked_name = |file| machine::linked_name(&path(file));
    let flags = read("flags").and_then(|flags| u32::from_str_radix(flags.trim_start_matches("0x"), 16).ok());
    let mut facts = map! {
        "device" => name,
        "mtu" => number("mtu"),
        "active" => read("operstate").is_some_and(|state| state != "down"),
        "promisc" => flags.map(|flags| flags & 0x100 != 0),
        "macaddress" => hardware_address(name).filter(|address| !matches!(address.as_str(), "" | "00:00:00:00:00:00")),
        "perm_macaddress" => read("bonding_slave/perm_hwaddr"),
        "speed" => number("speed"),
        "pciid" => linked_name("device"),
        "module" => linked_name("device/driver/module"),
        "type" => kind(number("type")),
    };
    facts.retain(|_, value| !value.is_null());
    if let Some(id) = read("bridge/bridge_id") {
        let stp = read("bridge/stp_state").is_some_and(|state| state == "1");
        facts.extend(map! { "type" => "bridge", "id" => id, "stp" => stp, "interfaces" => machine::list(&path("brif")) });
    }
    facts.extend(bond(&path("bonding")).unwrap_or_default());
    facts
}

pub fn hardware_address(name: &str) -> Option<String> {
    machine::read(&format!("{DEVICES}/{name}/address"))
}

fn bond(folder: &str) -> Option<Map> {
    let read = |file| machine::read(&format!("{folder}/{file}"));
    let mut facts =
        map! { "type" => "bonding", "slaves" => Value::from_iter(read("slaves")?.split_whitespace()) };
    for setting in ["mode", "miimon", "lacp_rate"] {
        facts.insert(setting, read(setting).unwrap_or_default().split(' ').next());
    }
    if let Some(primary) = read("primary").filter(|primary| !primary.is_empty()) {
        facts.insert("primary", primary);
        facts.extend(read("all_slaves_active").map(|flag| ("all_slaves_active", flag == "1")));
    }
    Some(facts)
}

/// By the kernel's ARPHRD number.
fn kind(number: Option<i64>) -> &'static str {
    match number {
        Some(1) => "ether",
        Some(32) => "infiniband",
        Some(512) => "ppp",
        Some(772) => "loopback",
        Some(65534) => "tunnel",
        _ => "unknown",
    }
}
