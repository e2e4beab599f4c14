//! The interfaces, their addresses and the default routes.
//!
//! `/proc` has neither an interface's IPv4 addresses nor the effect of routing rules, so those come
//! from `ip`. As in Ansible, a machine without it has no network facts.

mod address;
mod device;
mod ethtool;

use drover_files::Tool;
use drover_sdk::{Map, Result, Value, map};

use self::address::{Address, word_after};
use crate::{Gathering, machine};

/// The default interface is the one that the kernel would choose for these, as in Ansible. It is
/// only asked; nothing is sent.
const DISTANT_IPV4: &str = "8.8.8.8";
const DISTANT_IPV6: &str = "2404:6800:400a:800::1012";

pub fn gather(_: &Gathering) -> Result<Map> {
    let Some(ip) = Tool::find("ip") else { return Ok(Map::new()) };
    let listing = machine::output_of(&ip, &["addr", "show"]).unwrap_or_default();
    let addresses = address::parse(&listing);
    let interfaces = interfaces(&addresses);
    let all = |is_ipv6| {
        let ips = addresses.iter().map(|address| address.ip);
        Value::from_iter(
            ips.filter(|ip| ip.is_ipv6() == is_ipv6 && !ip.is_loopback()).map(|ip| ip.to_string()),
        )
    };
    let route = |destination| default_route(&ip, destination, &addresses, &interfaces).unwrap_or_default();
    let mut facts = map! {
        "interfaces" => Value::from_iter(interfaces.keys()),
        "all_ipv4_addresses" => all(false),
        "all_ipv6_addresses" => all(true),
        "default_ipv4" => route(DISTANT_IPV4),
        "default_ipv6" => route(DISTANT_IPV6),
        "locally_reachable_ips" => map! { "ipv4" => local_routes(&ip, "-4"), "ipv6" => local_routes(&ip, "-6") },
    };
    facts.extend(interfaces);
    Ok(facts)
}

fn interfaces(addresses: &[Address]) -> Map {
    let ethtool = Tool::find("ethtool");
    let mut interfaces = Map::new();
    for name in device::names() {
        let mut facts = device::describe(&name);
        facts.extend(addresses_of(&name, addresses));
        facts.extend(ethtool.iter().flat_map(|tool| ethtool::describe(tool, &name)));
        interfaces.insert(name.replace(':', "_"), facts);
    }
    // An address with a label such as `eth0:1` is an interface of its own too.
    for address in addresses.iter().filter(|address| address.label != address.device) {
        interfaces.insert(address.label.replace(':', "_"), addresses_of(address.label, addresses));
    }
    interfaces
}

/// A secondary address counts for its device as well as for its label.
fn addresses_of(name: &str, addresses: &[Address]) -> Map {
    let own = addresses
        .iter()
        .filter(|address| address.label == name || address.is_secondary && address.device == name);
    let (ipv6, mut ipv4): (Vec<_>, Vec<_>) = own.partition(|address| address.ip.is_ipv6());
    let mut facts = Map::new();
    if let Some(index) = ipv4.iter().position(|address| !address.is_secondary) {
        facts.insert("ipv4", ipv4.remove(index).facts());
    }
    for (key, list) in [("ipv4_secondaries", ipv4), ("ipv6", ipv6)] {
        if !list.is_empty() {
            facts.insert(key, Value::from_iter(list.iter().map(|address| address.facts())));
        }
    }
    facts
}

fn default_route(ip: &Tool, destination: &str, addresses: &[Address], interfaces: &Map) -> Option<Map> {
    let route = machine::output_of(ip, &["route", "get", destination])?;
    let mut facts = map! { "interface" => word_after(&route, "dev")? };
    facts.extend(word_after(&route, "via").map(|gateway| ("gateway", gateway)));
    let source = word_after(&route, "src").and_then(|source| source.parse().ok());
    let Some(address) = addresses.iter().find(|address| Some(address.ip) == source) else {
        return Some(facts);
    };
    facts.extend(address.facts());
    facts.extend(address.ip.is_ipv4().then_some(("alias", address.label)));
    facts.insert("macaddress", device::hardware_address(address.device).unwrap_or_default());
    if let Some(interface) = interfaces.get(address.device).and_then(Value::as_map) {
        facts.extend(["mtu", "type"].into_iter().filter_map(|key| Some((key, interface.get(key)?))));
    }
    Some(facts)
}

/// The addresses and networks that the machine takes as its own.
fn local_routes(ip: &Tool, family: &str) -> Vec<String> {
    let listing = machine::output_of(ip, &[family, "route", "show", "table", "local"]).unwrap_or_default();
    let lines = listing.lines().filter_map(|line| line.strip_prefix("local ")?.split(' ').next());
    let mut networks = Vec::from_iter(lines.map(str::to_owned));
    networks.dedup();
    networks
}
