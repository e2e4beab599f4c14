//! The addresses in the output of `ip addr show`, from iproute2 or BusyBox.

use std::net::{IpAddr, Ipv4Addr};

use drover_sdk::{Map, map};

pub struct Address<'a> {
    pub device: &'a str,
    /// The device's name, or an alias such as `eth0:1`.
    pub label: &'a str,
    pub ip: IpAddr,
    pub scope: &'a str,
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

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "\
2: eth0@if7: <BROADCAST,UP> mtu 1500
    link/ether 02:00:00:00:00:01 brd ff:ff:ff:ff:ff:ff
    inet 192.0.2.77/26 brd 192.0.2.127 scope global dynamic eth0
       valid_lft forever preferred_lft forever
    inet 192.0.2.78/26 scope global secondary eth0:1
    inet6 fe80::1/64 scope link
3: tun0: <POINTOPOINT,UP> mtu 1500
    inet 198.51.100.1 peer 198.51.100.2/32 scope global tun0
";

    #[test]
    fn addresses_belong_to_the_device_above_them() {
        let addresses = parse(LISTING);
        let summary: Vec<_> =
            addresses.iter().map(|address| (address.device, address.label, address.prefix)).collect();
        assert_eq!(
            summary,
            [("eth0", "eth0", 26), ("eth0", "eth0:1", 26), ("eth0", "eth0", 64), ("tun0", "tun0", 32)]
        );
        let expected = map! {
            "address" => "192.0.2.77",
            "prefix" => "26",
            "broadcast" => "192.0.2.127",
            "netmask" => "255.255.255.192",
            "network" => "192.0.2.64",
        };
        assert_eq!(addresses[0].facts(), expected);
    }
}
