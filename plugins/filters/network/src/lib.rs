//! The `ipaddr` family of `ansible.utils`. Where one gives false and another null, so do these.

mod arithmetic;
mod forms;
mod hardware;
mod membership;
mod merging;
mod network;
mod query;
mod registry;

drover_sdk::export! {
    manifest: "plugin.toml",
    filters: {
        "cidr_merge" => merging::cidr_merge(value, action = "merge"),
        "hwaddr" => hardware::hwaddr(value, query = ""),
        "ip4_hex" => forms::ip4_hex(arg, delimiter = ""),
        "ipaddr" => query::ipaddr(value, query = "", version = None),
        "ipcut" => forms::ipcut(value, amount),
        "ipmath" => arithmetic::ipmath(value, amount),
        "ipsubnet" => arithmetic::ipsubnet(value, query = "", index = None),
        "ipv4" => query::ipv4(value, query = ""),
        "ipv6" => query::ipv6(value, query = ""),
        "ipv6form" => forms::ipv6form(value, format),
        "ipwrap" => query::ipwrap(value, query = ""),
        "network_in_network" => membership::network_in_network(value, test),
        "network_in_usable" => membership::network_in_usable(value, test),
        "next_nth_usable" => arithmetic::next_usable(value, offset),
        "nthhost" => arithmetic::nthhost(value, query = ""),
        "previous_nth_usable" => arithmetic::previous_usable(value, offset),
        "reduce_on_network" => membership::reduce_on_network(value, network),
        "slaac" => hardware::slaac(value, query = ""),
        "usable_range" => forms::usable_range(ip),
    },
    tests: {
        "in_any_network" => membership::in_any_network(ip, networks),
        "in_network" => membership::in_network(ip, network),
        "ip" => membership::is_ip(ip),
        "ip_address" => membership::is_address(ip),
        "ipv4" => membership::is_ipv4(ip),
        "ipv4_address" => membership::is_ipv4_address(ip),
        "ipv6" => membership::is_ipv6(ip),
        "ipv6_address" => membership::is_ipv6_address(ip),
    },
}
