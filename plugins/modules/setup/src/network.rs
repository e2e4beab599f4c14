//! The interfaces, their addresses and the default routes.
//!
//! `/proc` has neither an interface's IPv4 addresses nor the effect of routing rules, so those come
//! from `ip`. As in Ansible, a machine without it has no network facts.

mod address;

use drover_files::path;
use drover_sdk::{Map, Result, Value, fs, map};

use self::address::{Address, word_after};
use crate::{Gathering, machine};

const DEVICES: &str = "/sys/class/net";

/// The default interface is the one that the kernel would choose for these, as in Ansible. It is
/// only asked; nothing is sent.
const DISTANT_IPV4: &str = "8.8.8.8";
const DISTANT_IPV6: &str = "2404:6800:400a:800::1012";

pub fn gather(_: &Gathering) -> Result<Map> {
    let Some(listing) = machine::output("ip", &["addr", "show"]) else { return Ok(Map::new()) };
    let addresses = address::parse(&listing);
    let names = machine::list(DEVICES)
        .into_iter()
        .filter(|name| machine::exists(&format!("{DEVICES}/{name}/ifindex")));
    let mut interfaces: Map = names.map(|name| (name.clone(), interface(&name, &addresses))).collect();
    // An address with a label such as `eth0:1` is an interface of its own too.
    for address in addresses.iter().filter(|address| address.label != address.device) {
        interfaces.insert(address.label.replace(':', "_"), map! { "ipv4" => address.facts() });
    }
    let all = |is_ipv6| {
        addresses.iter().filter(move |address| address.ip.is_ipv6() == is_ipv6 && !address.ip.is_loopback())
    };
    let has_global_ipv6 = all(true).any(|address| address.scope != "link");
    let default_ipv6 =
        has_global_ipv6.then(|| default_route(DISTANT_IPV6, &addresses, &interfaces)).flatten();
    let mut facts = map! {
        "interfaces" => Value::from_iter(interfaces.keys()),
        "all_ipv4_addresses" => Value::from_iter(all(false).map(|address| address.ip.to_string())),
        "all_ipv6_addresses" => Value::from_iter(all(true).map(|address| address.ip.to_string())),
        "default_ipv4" => default_route(DISTANT_IPV4, &addresses, &interfaces).unwrap_or_default(),
        "default_ipv6" => default_ipv6.unwrap_or_default(),
    };
    facts.extend(interfaces);
    Ok(facts)
}

fn interface(name: &str, addresses: &[Address]) -> Map {
    let mut facts = device(name);
    let own = addresses.iter().filter(|address| address.device == name);
    let (ipv6, ipv4): (Vec<_>, Vec<_>) = own.partition(|address| address.ip.is_ipv6());
    let listed = |addresses: &[&Address]| {
        (!addresses.is_empty()).then(|| Value::from_iter(addresses.iter().map(|address| address.facts())))
    };
    if let Some((first, others)) = ipv4.split_first() {
        facts.insert("ipv4", first.facts());
        facts.extend(listed(others).map(|others| ("ipv4_secondaries", others)));
    }
    facts.extend(listed(&ipv6).map(|all| ("ipv6", all)));
    facts
}

fn device(name: &str) -> Map {
    let path = |file: &str| format!("{DEVICES}/{name}/{file}");
    let read = |file| machine::read(&path(file));
    let number = |file| read(file)?.parse::<i64>().ok();
    let linked_name =
        |file| fs::read_link(&path(file)).ok().map(|target| path::file_name(&target).to_owned());
    let flags = read("flags").and_then(|flags| u32::from_str_radix(flags.trim_start_matches("0x"), 16).ok());
    let mut facts = map! {
        "device" => name,
        "mtu" => number("mtu"),
        "active" => read("operstate").is_some_and(|state| state != "down"),
        "promisc" => flags.is_some_and(|flags| flags & 0x100 != 0),
        "macaddress" => read("address").filter(|address| !matches!(address.as_str(), "" | "00:00:00:00:00:00")),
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
    if let Some(slaves) = read("bonding/slaves") {
        facts.extend(map! { "type" => "bonding", "slaves" => Value::from_iter(slaves.split_whitespace()) });
    }
    facts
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

fn default_route(destination: &str, addresses: &[Address], interfaces: &Map) -> Option<Map> {
    let route = machine::output("ip", &["route", "get", destination])?;
    let (name, source) = (word_after(&route, "dev")?, word_after(&route, "src"));
    let mut facts = map! { "interface" => name };
    facts.extend(word_after(&route, "via").map(|gateway| ("gateway", gateway)));
    if let Some(address) = addresses.iter().find(|address| Some(address.ip.to_string().as_str()) == source) {
        facts.extend(address.facts());
        facts.extend(address.ip.is_ipv4().then_some(("alias", address.label)));
    }
    let interface = interfaces.get(name)?.as_map()?;
    facts
        .extend(["macaddress", "mtu", "type"].into_iter().filter_map(|key| Some((key, interface.get(key)?))));
    Some(facts)
}
