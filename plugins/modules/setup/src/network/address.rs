//! The addresses in the output of `ip addr show`, from iproute2 or BusyBox.

use std::net::{IpAddr, Ipv4Addr};

use drover_sdk::{Map, map};

pub struct Address<'a> {
    pub device: &'a str,
    /// The device's name, or an alias such as `eth0:1`.
    pub label: &'a str,
    pub ip: IpAddr,
    scope: &'a str,
    /// The device has another address in the same network, which came first.
    pub is_secondary: bool,
    prefix: u32,
    broadcast: &'a str,
}

pub fn parse(listing: &str) -> Vec<Address<'_>> {
    let mut addresses = Vec::new();
    let mut device = "";
    for line in listing.lines() {
        if line.starts_with(' ') {
            addresses.extend(Address::parse(device, line));
        } else if let Some(name) = line.split_whitespace().nth(1) {
            device = name.split([':', '@']).next().unwrap_or(name);
        }
    }
    addresses
}

pub fn word_after<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.split_whitespace().skip_while(|word| *word != keyword).nth(1)
}

impl<'a> Address<'a> {
    fn parse(device: &'a str, line: &'a str) -> Option<Self> {
        let address = word_after(line, "inet").or_else(|| word_after(line, "inet6"))?;
        let ip: IpAddr = address.split('/').next()?.parse().ok()?;
        // The address of a point-to-point link has no prefix of its own.
        let whole = if ip.is_ipv4() { 32 } else { 128 };
        Some(Self {
            device,
            label: if ip.is_ipv4() { line.split_whitespace().last()? } else { device },
            ip,
            scope: word_after(line, "scope").unwrap_or_default(),
            is_secondary: line.split_whitespace().any(|word| word == "secondary"),
            prefix: address.split_once('/').and_then(|(_, prefix)| prefix.parse().ok()).unwrap_or(whole),
            broadcast: word_after(line, "brd").unwrap_or_default(),
        })
    }

    pub fn facts(&self) -> Map {
        let facts = map! { "address" => self.ip.to_string(), "prefix" => self.prefix.to_string() };
        let IpAddr::V4(ip) = self.ip else { return facts.with("scope", self.scope) };
        let netmask = Ipv4Addr::from(!u32::MAX.unbounded_shr(self.prefix));
        facts
            .with("broadcast", self.broadcast)
            .with("netmask", netmask.to_string())
            .with("network", (ip & netmask).to_string())
    }
}
