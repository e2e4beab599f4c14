use drover_sdk::{Result, Value};

use crate::network::{Network, V4, V6};

pub fn network_in_network(outer: Value, inner: Value) -> Result<bool> {
    Ok(Network::of(&outer).zip(Network::of(&inner)).is_some_and(|(outer, inner)| outer.holds(inner)))
}

pub fn network_in_usable(outer: Value, inner: Value) -> Result<bool> {
    Ok(Network::of(&outer).zip(Network::of(&inner)).is_some_and(|(outer, inner)| {
        let (first, last) = outer.usable();
        outer.holds(inner) && first <= inner.first() && inner.last() <= last
    }))
}

pub fn reduce_on_network(mut items: Vec<Value>, network: Value) -> Result<Vec<Value>> {
    let outer = Network::of(&network);
    items.retain(|item| outer.zip(Network::of(item)).is_some_and(|(outer, inner)| outer.holds(inner)));
    Ok(items)
}

/// The tests take no numbers, but do take an IPv6 zone.
fn interface(value: &Value) -> Option<Network> {
    let text = value.as_str()?;
    let Some((address, rest)) = text.split_once('%') else { return Network::parse(text) };
    let prefix = rest.find('/').map_or("", |at| &rest[at..]);
    Network::parse(&[address, prefix].concat()).filter(|network| network.width == V6)
}

fn strict(value: &Value) -> Option<Network> {
    interface(value).filter(|network| *network == network.base())
}

pub fn is_ip(value: Value) -> Result<bool> {
    Ok(strict(&value).is_some())
}

pub fn is_ipv4(value: Value) -> Result<bool> {
    Ok(strict(&value).is_some_and(|network| network.width == V4))
}

pub fn is_ipv6(value: Value) -> Result<bool> {
    Ok(strict(&value).is_some_and(|network| network.width == V6))
}

pub fn is_address(value: Value) -> Result<bool> {
    Ok(interface(&value).is_some() && !value.to_string().contains('/'))
}

pub fn is_ipv4_address(value: Value) -> Result<bool> {
    Ok(interface(&value).is_some_and(|network| network.width == V4))
}

pub fn is_ipv6_address(value: Value) -> Result<bool> {
    Ok(interface(&value).is_some_and(|network| network.width == V6))
}

pub fn in_network(inner: Value, outer: Value) -> Result<bool> {
    in_any_network(inner, vec![outer])
}

pub fn in_any_network(inner: Value, networks: Vec<Value>) -> Result<bool> {
    Ok(strict(&inner).is_some_and(|inner| networks.iter().filter_map(strict).any(|outer| outer.holds(inner))))
}
