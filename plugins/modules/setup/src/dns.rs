//! The resolver's settings, and the host's full name.

use drover_sdk::{Map, Result, Value, map};

use crate::{Gathering, machine};

pub fn gather(_: &Gathering) -> Result<Map> {
    Ok(map! { "dns" => parse(&machine::read("/etc/resolv.conf").unwrap_or_default()) })
}

fn parse(resolv_conf: &str) -> Map {
    let mut dns = Map::new();
    let mut nameservers = Vec::new();
    for line in resolv_conf.lines() {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with(['#', ';']));
        match words.next() {
            Some("nameserver") => nameservers.extend(words),
            Some("domain") => dns.extend(words.next().map(|domain| ("domain", domain))),
            Some(key @ ("search" | "sortlist")) => dns.extend([(key, Value::from_iter(words))]),
            Some("options") => dns.extend([("options", Map::from_iter(words.map(option)))]),
            _ => {}
        }
    }
    dns.extend((!nameservers.is_empty()).then_some(("nameservers", nameservers)));
    dns
}

fn option(word: &str) -> (&str, Value) {
    word.split_once(':').map_or((word, true.into()), |(name, value)| (name, value.into()))
}

/// As Python's `getfqdn`: of the names that the host's address has, the first with a dot in it.
pub fn fully_qualified(host: &str) -> String {
    let hosts = machine::read("/etc/hosts").unwrap_or_default();
    let names = names_in_file(host, &hosts).or_else(|| names_from_resolver(host)).unwrap_or_default();
    names.iter().find(|name| name.contains('.')).or(names.first()).map_or(host, String::as_str).to_owned()
}

fn names_in_file(host: &str, hosts: &str) -> Option<Vec<String>> {
    let entries = || {
        let lines = hosts.lines().map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
        lines.filter_map(|mut words| Some((words.next()?, words)))
    };
    let (address, _) =
        entries().find(|(_, names)| names.clone().any(|name| name.eq_ignore_ascii_case(host)))?;
    entries().find(|(other, _)| *other == address).map(|(_, names)| names.map(str::to_owned).collect())
}

fn names_from_resolver(host: &str) -> Option<Vec<String>> {
    let addresses = machine::output("getent", &["ahosts", host])?;
    let entry = machine::output("getent", &["hosts", addresses.split_whitespace().next()?])?;
    Some(entry.lines().next()?.split_whitespace().skip(1).map(str::to_owned).collect())
}
