use drover_sdk::{Context, Result, Value, bail};

use crate::network::{Network, integer, or_false};

fn number(value: &Value) -> Result<i128> {
    integer(value).with_context(|| format!("{value:?} is not an integer"))
}

pub fn ipmath(text: String, amount: Value) -> Result<String> {
    let start = Network::parse(&text).with_context(|| format!("'{text}' is not an IP address"))?;
    let address =
        start.address.checked_add_signed(number(&amount)?).filter(|address| *address <= start.highest());
    Ok(start.at(address.context("the result is outside the range of addresses")?).host())
}

pub fn nthhost(value: Value, position: Value) -> Result<Value> {
    let Some((network, position)) = Network::of(&value).zip(integer(&position)) else {
        return Ok(false.into());
    };
    match network.nth(position) {
        None if position < 0 => bail!("{network} has no address at {position}"),
        found => Ok(or_false(found.map(Network::host))),
    }
}

pub fn next_usable(value: Value, offset: Value) -> Result<Value> {
    let offset = number(&offset)?;
    Ok(or_false(Network::of(&value).map(|network| network.step(offset).map(Network::host))))
}

pub fn previous_usable(value: Value, offset: Value) -> Result<Value> {
    next_usable(value, number(&offset)?.saturating_neg().into())
}

pub fn ipsubnet(value: Value, query: Value, index: Value) -> Result<Value> {
    let Some(network) = Network::of(&value).map(Network::base) else { return Ok(false.into()) };
    let query = query.into_text()?;
    if query.is_empty() {
        return Ok(network.to_string().into());
    }
    let Ok(prefix) = query.parse::<u32>() else { return position(network, &query).map(Value::from) };
    match (integer(&index), network.is_single()) {
        _ if prefix > network.width => Ok(false.into()),
        (Some(index), true) => Ok(or_false(supernet(network, prefix, index))),
        (Some(index), false) => Ok(or_false(subnet(network, prefix, index))),
        (None, true) => Ok(supernet(network, prefix, 0).context("no larger network has that prefix")?.into()),
        (None, false) => {
            let bits = prefix.checked_sub(network.prefix);
            let bits = bits.with_context(|| format!("{network} has no subnets with the prefix {prefix}"))?;
            Ok(Network { prefix: network.width - bits, ..network }.size(1).to_string().into())
        }
    }
}

/// Of the networks that hold the host, from the one with this prefix to the smallest.
fn supernet(host: Network, prefix: u32, index: i128) -> Option<String> {
    let wanted =
        u32::try_from(index.checked_add(if index < 0 { host.width } else { prefix }.into())?).ok()?;
    (prefix..host.width).contains(&wanted).then(|| Network { prefix: wanted, ..host }.base().to_string())
}

fn subnet(network: Network, prefix: u32, index: i128) -> Option<String> {
    let part = network.with_prefix(prefix)?;
    if prefix < network.prefix {
        return (index == 0).then(|| part.to_string());
    }
    let position = index.checked_mul(
        i128::try_from(part.hostmask())
            .ok()
            .and_then(|mask| mask.checked_add(1))
            .or((index == 0).then_some(0))?,
    )?;
    Some(part.at(network.nth(position)?.address).to_string())
}

/// Which of the outer network's parts of its size it is, from 1.
fn position(network: Network, outer: &str) -> Result<String> {
    match Network::read(outer) {
        Some(outer) if outer.holds(network) => {
            let before =
                (network.first() - outer.first()).checked_shr(network.width - network.prefix).unwrap_or(0);
            Ok(before.saturating_add(1).to_string())
        }
        Some(_) => bail!("{network} is not in the subnet {outer}"),
        None => bail!("'{outer}' is neither a prefix nor a subnet"),
    }
}
