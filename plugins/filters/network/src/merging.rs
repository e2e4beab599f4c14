use drover_sdk::{Context, Result, Value, bail};

use crate::network::Network;

pub fn cidr_merge(value: Value, action: String) -> Result<Value> {
    let items = if value.as_str().is_some() { vec![value] } else { value.into_list()? };
    let read = |item: &Value| {
        item.as_str().and_then(Network::parse).with_context(|| format!("{item:?} is not a network"))
    };
    let networks = items.iter().map(read).collect::<Result<Vec<_>>>()?;
    match action.as_str() {
        "merge" => Ok(merge(networks).iter().map(Network::to_string).collect()),
        "span" => Ok(span(&networks)?.map(|network| network.to_string()).into()),
        _ => bail!("the action must be merge or span, not '{action}'"),
    }
}

/// A network that joins no other stays as it was written, with its host's bits.
fn merge(mut networks: Vec<Network>) -> Vec<Network> {
    networks.sort_by_key(|network| network.base());
    let mut merged = Vec::<Network>::new();
    for mut network in networks {
        while let Some(&previous) = merged.last() {
            let parent = Network { prefix: network.prefix.saturating_sub(1), ..network }.base();
            network = match previous {
                _ if previous.holds(network) => previous.base(),
                _ if previous.prefix == network.prefix && parent.holds(previous) => parent,
                _ => break,
            };
            merged.pop();
        }
        merged.push(network);
    }
    merged
}

fn span(networks: &[Network]) -> Result<Option<Network>> {
    let [first, _, ..] = networks else { return Ok(networks.first().copied()) };
    let candidates = (0..=first.prefix).rev().map(|prefix| Network { prefix, ..*first }.base());
    let found = candidates.into_iter().find(|outer| networks.iter().all(|inner| outer.holds(*inner)));
    found.map(Some).context("no network spans both IPv4 and IPv6")
}
