//! Other ways to write an address or a network.

use std::net::{Ipv4Addr, Ipv6Addr};

use drover_sdk::{Context, Map, Result, bail, map};

use crate::network::Network;

const MOST_ADDRESSES: u128 = 1 << 20;

pub fn ip4_hex(text: String, delimiter: String) -> Result<String> {
    Ok(text.parse::<Ipv4Addr>()?.octets().map(|octet| format!("{octet:02x}")).join(&delimiter))
}

fn groups(text: &str) -> Result<[u16; 8]> {
    Ok(text.parse::<Ipv6Addr>()?.segments())
}

pub fn ipcut(text: String, bits: i32) -> Result<String> {
    let groups = groups(&text)?.map(|group| format!("{group:x}"));
    let count = (bits.unsigned_abs() as usize / 16).min(groups.len());
    Ok(if bits < 0 { &groups[groups.len() - count..] } else { &groups[..count] }.join(":"))
}

pub fn ipv6form(text: String, format: String) -> Result<String> {
    match format.as_str() {
        "compress" | "expand" if text.parse::<Ipv4Addr>().is_ok() => Ok(text),
        "compress" => Ok(text.parse::<Ipv6Addr>()?.to_string()),
        "expand" => Ok(groups(&text)?.map(|group| format!("{group:04x}")).join(":")),
        "x509" => Ok(groups(&text)?.map(|group| format!("{group:x}")).join(":")),
        _ => bail!("the format must be compress, expand or x509, not '{format}'"),
    }
}

pub fn usable_range(text: String) -> Result<Map> {
    let network = Network::parse(&text).filter(|network| *network == network.base());
    let network = network.with_context(|| format!("'{text}' is not a network, or has a host's bits"))?;
    if network.hostmask() >= MOST_ADDRESSES {
        bail!("{network} has over {MOST_ADDRESSES} addresses");
    }
    let addresses =
        Vec::from_iter((network.first()..=network.last()).map(|address| network.at(address).host()));
    Ok(map! { "usable_ips" => addresses, "number_of_ips" => network.size(1) })
}
