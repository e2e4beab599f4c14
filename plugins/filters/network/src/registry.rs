//! The addresses that IANA has set aside.

use crate::network::Network;

const NOT_GLOBAL: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 \
    ::/127 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 fe80::/10";
const GLOBAL_WITHIN_THOSE: &str =
    "192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28";

pub const LINK_LOCAL: &str = "169.254.0.0/16 fe80::/10";
pub const LOOPBACK: &str = "127.0.0.0/8 ::1";
pub const MULTICAST: &str = "224.0.0.0/4 ff00::/8";

impl Network {
    pub fn is_within(self, networks: &str) -> bool {
        networks.split(' ').filter_map(Self::parse).any(|network| network.holds(self))
    }

    pub fn address_is_within(self, networks: &str) -> bool {
        Self { prefix: self.width, ..self }.is_within(networks)
    }

    pub fn is_private(self) -> bool {
        self.address_is_within(NOT_GLOBAL) && !self.address_is_within(GLOBAL_WITHIN_THOSE)
    }

    pub fn is_public(self) -> bool {
        let is_mask = self.as_netmask().or(self.as_hostmask()).is_some();
        !(self.is_private() || self.address_is_within(MULTICAST) || is_mask)
    }
}
