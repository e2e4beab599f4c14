//! An address with a prefix, of either version.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use drover_sdk::Value;

pub const V4: u32 = 32;
pub const V6: u32 = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Network {
    /// [`V4`] or [`V6`].
    pub width: u32,
    pub address: u128,
    pub prefix: u32,
}

impl Network {
    /// An address, with an optional prefix, netmask or hostmask.
    pub fn parse(text: &str) -> Option<Self> {
        let Some((address, mask)) = text.split_once('/') else {
            return Some(match text.parse().ok()? {
                IpAddr::V4(address) => Self { width: V4, address: address.to_bits().into(), prefix: V4 },
                IpAddr::V6(address) => Self { width: V6, address: address.to_bits(), prefix: V6 },
            });
        };
        let host = Self::parse(address)?;
        let by_mask = || {
            let mask =
                Self::parse(mask).filter(|parsed| parsed.width == host.width && !mask.contains('/'))?;
            mask.as_netmask().or(mask.as_hostmask())
        };
        host.with_prefix(mask.trim().parse().ok().or_else(by_mask)?)
    }

    /// The same, or with a number for the address, which is IPv4 if it can be.
    pub fn read(text: &str) -> Option<Self> {
        let (number, prefix) =
            text.split_once('/').map_or((text, None), |(number, prefix)| (number, Some(prefix)));
        let Some(address) = number.parse::<u128>().ok().filter(|_| !number.starts_with('+')) else {
            return Self::parse(text);
        };
        let prefix: Option<u32> = prefix.map(str::parse).transpose().ok()?;
        let is_small = address <= u32::MAX.into() && prefix.unwrap_or(0) <= V4;
        let width = if is_small { V4 } else { V6 };
        Self { width, address, prefix: width }.with_prefix(prefix.unwrap_or(width))
    }

    /// Nothing for the number 0, as for anything else that is false.
    pub fn of(value: &Value) -> Option<Self> {
        let is_readable =
            matches!(value, Value::Str(_) | Value::Int(_) | Value::Huge(_)) && value.is_truthy();
        is_readable.then(|| Self::read(&value.to_string()))?
    }

    pub fn with_prefix(self, prefix: u32) -> Option<Self> {
        (prefix <= self.width).then_some(Self { prefix, ..self })
    }

    /// Another address, with the same prefix.
    pub fn at(self, address: u128) -> Self {
        Self { address, ..self }
    }

    pub fn highest(self) -> u128 {
        u128::MAX >> (V6 - self.width)
    }

    /// Also one less than its size.
    pub fn hostmask(self) -> u128 {
        self.highest().checked_shr(self.prefix).unwrap_or(0)
    }

    pub fn netmask(self) -> u128 {
        self.highest() ^ self.hostmask()
    }

    pub fn as_netmask(self) -> Option<u32> {
        self.at(self.highest() ^ self.address).as_hostmask()
    }

    pub fn as_hostmask(self) -> Option<u32> {
        (self.address & self.address.wrapping_add(1) == 0).then(|| self.width - self.address.count_ones())
    }

    pub fn first(self) -> u128 {
        self.address & self.netmask()
    }

    pub fn last(self) -> u128 {
        self.address | self.hostmask()
    }

    pub fn base(self) -> Self {
        self.at(self.first())
    }

    pub fn is_single(self) -> bool {
        self.prefix == self.width
    }

    /// Without the network's own address and its broadcast one, if it has more than those.
    pub fn usable(self) -> (u128, u128) {
        let margin = u128::from(self.hostmask() > 1);
        (self.first() + margin, self.last() - margin)
    }

    /// The usable address that is `offset` from this one.
    pub fn step(self, offset: i128) -> Option<Self> {
        let (first, last) = self.usable();
        let address =
            self.address.checked_add_signed(offset).filter(|address| (first..=last).contains(address));
        address.filter(|_| !self.is_single()).map(|address| self.at(address))
    }

    /// From the end, if it is negative.
    pub fn nth(self, position: i128) -> Option<Self> {
        let from_start = position >= 0;
        let distance = if from_start { position } else { !position }.unsigned_abs();
        (distance <= self.hostmask())
            .then(|| self.at(if from_start { self.first() + distance } else { self.last() - distance }))
    }

    pub fn holds(self, other: Self) -> bool {
        self.width == other.width && self.first() <= other.first() && other.last() <= self.last()
    }

    /// The address alone.
    pub fn host(self) -> String {
        match (self.width, u32::try_from(self.address)) {
            (V4, Ok(bits)) => Ipv4Addr::from(bits).to_string(),
            (_, Ok(bits @ 0x1_0000..)) => format!("::{}", Ipv4Addr::from(bits)),
            _ => Ipv6Addr::from(self.address).to_string(),
        }
    }

    /// `hostmask()` plus `change`, which may not fit in 128 bits.
    pub fn size(self, change: i128) -> Value {
        let all = || Value::parse_integer("340282366920938463463374607431768211456").unwrap_or_default();
        self.hostmask().checked_add_signed(change).map_or_else(all, Value::from)
    }
}

impl fmt::Display for Network {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.host(), self.prefix)
    }
}

pub fn or_false(answer: Option<impl Into<Value>>) -> Value {
    answer.map_or(false.into(), Into::into)
}

pub fn integer(value: &Value) -> Option<i128> {
    value.as_int().or_else(|| value.as_str()?.trim().parse().ok())
}
