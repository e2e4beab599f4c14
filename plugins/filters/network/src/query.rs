//! `ipaddr` and its queries.

use drover_sdk::{Result, Text, Value, bail, error};

use crate::network::{Network, V4, V6, or_false};
use crate::registry::{LINK_LOCAL, LOOPBACK, MULTICAST};

struct Subject {
    network: Network,
    /// What a query that only filters gives back.
    written: String,
    has_prefix: bool,
}

pub fn ipaddr(value: Value, Text(query): Text, version: Option<u8>) -> Result<Value> {
    if matches!(value, Value::Null | Value::Float(_)) || value.is_mapping() {
        bail!("can't take a {} for an address", value.type_name());
    }
    let width = version.filter(|version| *version != 0).map(|version| if version == 4 { V4 } else { V6 });
    ask(&value.resolve()?, &query, width)
}

pub fn ipv4(value: Value, query: Text) -> Result<Value> {
    ipaddr(value, query, Some(4))
}

pub fn ipv6(value: Value, query: Text) -> Result<Value> {
    ipaddr(value, query, Some(6))
}

/// As in Ansible, the query changes nothing.
pub fn ipwrap(value: Value, _query: Text) -> Result<Value> {
    let wrap = |item: Value, query| -> Result<Value> {
        let plain = if item.as_list().is_none() { ask(&item, query, None)? } else { Value::Null };
        if plain.is_truthy() {
            ask(if query.is_empty() { &plain } else { &item }, "wrap", None)
        } else {
            Ok(item)
        }
    };
    match value.resolve()? {
        Value::List(items) => items.into_iter().map(|item| wrap(item, "version")).collect(),
        single @ (Value::Str(_) | Value::Bool(_)) => wrap(single, ""),
        other => bail!("can't take a {} for an address", other.type_name()),
    }
}

fn ask(value: &Value, query: &str, width: Option<u32>) -> Result<Value> {
    if let Value::List(items) = value {
        let answers = items.iter().map(|item| ask(item, query, width));
        return answers.filter(|answer| answer.as_ref().map_or(true, Value::is_truthy)).collect();
    }
    Subject::of(value, width).map_or(Ok(false.into()), |subject| subject.answer(query))
}

impl Subject {
    fn of(value: &Value, width: Option<u32>) -> Option<Self> {
        let (mut network, text) = (Network::of(value)?, value.to_string());
        let (is_numeric, has_prefix) = (!text.contains(['.', ':']), text.contains('/'));
        if is_numeric && !has_prefix && width == Some(V6) {
            network = Network { width: V6, prefix: V6, ..network };
        }
        let written = if is_numeric { network.to_string() } else { text };
        width.is_none_or(|width| width == network.width).then_some(Self { network, written, has_prefix })
    }

    fn answer(&self, query: &str) -> Result<Value> {
        if let Some(answer) =
            self.fact(query).or_else(|| self.selection(query)).or_else(|| self.conversion(query))
        {
            return Ok(answer);
        }
        if let Some(answer) = self.neighbour(query) {
            let error = || error!("the query '{query}' needs a network, not {}", self.written);
            return answer.filter(|_| self.has_prefix).ok_or_else(error);
        }
        match (query.parse(), Network::parse(query)) {
            (Ok(_), _) if self.network.is_single() => self.answer(""),
            (Ok(position), _) => Ok(or_false(self.network.nth(position).map(|found| found.to_string()))),
            (_, Some(outer)) => Ok(outer.holds(self.network).then_some(&self.written).into()),
            _ => bail!("unknown filter type: {query}"),
        }
    }

    fn fact(&self, query: &str) -> Option<Value> {
        let network = self.network;
        let (base, [netmask, hostmask]) =
            (network.base(), [network.netmask(), network.hostmask()].map(|mask| network.at(mask).host()));
        Some(match query {
            "" if self.has_prefix => network.to_string().into(),
            "" => network.host().into(),
            "bool" => true.into(),
            "broadcast" => (network.hostmask() > 1).then(|| network.at(network.last()).host()).into(),
            "cidr" => network.to_string().into(),
            "hostmask" | "wildcard" => hostmask.into(),
            "int" if self.has_prefix => format!("{}/{}", network.address, network.prefix).into(),
            "int" => network.address.into(),
            "netmask" => netmask.into(),
            "network" | "network_id" => base.host().into(),
            "network/prefix" | "subnet" => base.to_string().into(),
            "network_netmask" => format!("{} {netmask}", base.host()).into(),
            "network_wildcard" => format!("{} {hostmask}", base.host()).into(),
            "prefix" => network.prefix.into(),
            "size" => network.size(1),
            "size_usable" if network.hostmask() <= 1 => (2 * network.hostmask()).into(),
            "size_usable" => network.size(-1),
            "type" => if network.is_single() || network != base { "address" } else { "network" }.into(),
            "version" => if network.width == V4 { 4 } else { 6 }.into(),
            _ => return None,
        })
    }

    /// Those that give null for what they don't select.
    fn selection(&self, query: &str) -> Option<Value> {
        let network = self.network;
        let is_host = network.hostmask() <= 1 || network != network.base();
        let (is_selected, answer) = match query {
            "address" | "ip" => (is_host || network.width == V6, network.host()),
            "host" => (is_host, network.to_string()),
            "ip/prefix" => (is_host && !network.is_single(), network.to_string()),
            "ip_netmask" => (
                is_host && !network.is_single(),
                format!("{} {}", network.host(), network.at(network.netmask()).host()),
            ),
            "net" => (!network.is_single() && network == network.base(), network.to_string()),
            "link-local" => (network.address_is_within(LINK_LOCAL), self.written.clone()),
            "lo" | "loopback" => (network.address_is_within(LOOPBACK), self.written.clone()),
            "multicast" => (network.is_within(MULTICAST), self.written.clone()),
            "unicast" => (!network.is_within(MULTICAST), self.written.clone()),
            "private" => (network.is_private(), self.written.clone()),
            "public" => (network.is_public(), self.written.clone()),
            _ => return None,
        };
        Some(is_selected.then_some(answer).into())
    }

    /// Those that give false where they don't apply.
    fn conversion(&self, query: &str) -> Option<Value> {
        let (network, address) = (self.network, self.network.address);
        let is_host = network.is_single() || network != network.base();
        Some(or_false(match (query, network.width) {
            ("address/prefix" | "gateway" | "gw" | "host/prefix" | "hostnet" | "router", _) => {
                let (first, last) = network.usable();
                (first..=last).contains(&address).then(|| network.to_string())
            }
            ("6to4", V4) => {
                is_host.then(|| format!("2002:{:04x}:{:04x}::1/48", address >> 16, address & 0xffff))
            }
            ("6to4", _) => (is_host && network.address_is_within("2002::/16")).then(|| self.written.clone()),
            ("ipv4" | "wrap", V4) | ("ipv6", V6) => Some(self.written.clone()),
            ("ipv4", _) => {
                network.prefix.checked_sub(V6 - V4).filter(|_| matches!(address >> V4, 0 | 0xffff)).map(
                    |prefix| {
                        Network { width: V4, address: address & u128::from(u32::MAX), prefix }.to_string()
                    },
                )
            }
            ("ipv6", _) => Some(
                Network { width: V6, address: 0xffff << V4 | address, prefix: network.prefix + V6 - V4 }
                    .to_string(),
            ),
            ("wrap", _) if self.has_prefix => Some(format!("[{}]/{}", network.host(), network.prefix)),
            ("wrap", _) => Some(format!("[{}]", network.host())),
            ("revdns", V4) => Some(
                (0..4).map(|place| format!("{}.", address >> (8 * place) & 0xff)).collect::<String>()
                    + "in-addr.arpa.",
            ),
            ("revdns", _) => Some(
                (0..32).map(|place| format!("{:x}.", address >> (4 * place) & 0xf)).collect::<String>()
                    + "ip6.arpa.",
            ),
            _ => return None,
        }))
    }

    /// Those that need a network. The inner nothing is for one that doesn't suit.
    fn neighbour(&self, query: &str) -> Option<Option<Value>> {
        let network = self.network;
        let (first, last) = network.usable();
        let (first, last) = (network.at(first).host(), network.at(last).host());
        let answer = match query {
            "first_usable" => Some(first),
            "last_usable" => Some(last),
            "range_usable" => Some(format!("{first}-{last}")),
            "next_usable" => network.step(1).map(Network::host),
            "previous_usable" => network.step(-1).map(Network::host),
            "peer" => {
                let is_link =
                    network.hostmask() == 1 || (network.hostmask() == 3 && network.step(0).is_some());
                return Some(is_link.then(|| network.at(network.address ^ network.hostmask()).host().into()));
            }
            _ => return None,
        };
        Some(Some(answer.filter(|_| !network.is_single()).into()))
    }
}
