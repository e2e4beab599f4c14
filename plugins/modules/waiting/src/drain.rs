//! A port's connections, from the kernel's tables.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use drover_sdk::fs::{self, Links};
use drover_sdk::pytext::decode_os_text;
use drover_sdk::{Context, Result, net};

/// In the order of the kernel's numbers, which start at 1.
const STATES: [&str; 11] = [
    "ESTABLISHED",
    "SYN_SENT",
    "SYN_RECV",
    "FIN_WAIT1",
    "FIN_WAIT2",
    "TIME_WAIT",
    "CLOSE",
    "CLOSE_WAIT",
    "LAST_ACK",
    "LISTEN",
    "CLOSING",
];

pub struct Drain {
    own: Vec<IpAddr>,
    port: u16,
    states: Vec<usize>,
    excluded: Vec<IpAddr>,
}

impl Drain {
    pub fn new(host: &str, port: u16, states: &[String], excluded: &[String]) -> Result<Self> {
        let number = |state: &String| {
            let position = STATES.iter().position(|known| known == state);
            Ok(1 + position.with_context(|| format!("unknown active_connection_state ({state}) defined"))?)
        };
        let excluded: Vec<_> =
            excluded.iter().map(|host| net::resolve(host, port)).collect::<Result<_, _>>()?;
        let states = states.iter().map(number).collect::<Result<_>>()?;
        Ok(Self { own: net::resolve(host, port)?, port, states, excluded: excluded.concat() })
    }

    pub fn is_done(&self) -> Result<bool> {
        let mut table = fs::read("/proc/net/tcp")?;
        if fs::find("/proc/net/tcp6", Links::Follow)?.is_some() {
            table.extend(fs::read("/proc/net/tcp6")?);
        }
        Ok(!decode_os_text(&table).lines().any(|row| self.is_active(row).unwrap_or(false)))
    }

    fn is_active(&self, row: &str) -> Option<bool> {
        let mut fields = row.split_whitespace().skip(1);
        let ((local, port), (peer, _)) = (endpoint(fields.next()?)?, endpoint(fields.next()?)?);
        let state = usize::from_str_radix(fields.next()?, 16).ok()?;
        let is_ours = port == self.port && self.own.iter().any(|own| own.is_unspecified() || *own == local);
        Some(is_ours && self.states.contains(&state) && !self.excluded.contains(&peer))
    }
}

/// Such as `0100007F:0016`. Each word of the address is little-endian, as all targets are.
fn endpoint(text: &str) -> Option<(IpAddr, u16)> {
    let (address, port) = text.split_once(':')?;
    let words =
        (0..address.len()).step_by(8).map(|at| u32::from_str_radix(address.get(at..at + 8)?, 16).ok());
    let bits = words
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .fold(0, |bits: u128, word| bits << 32 | u128::from(word.swap_bytes()));
    let address = match address.len() {
        8 => Ipv4Addr::from_bits(bits as u32).into(),
        _ => Ipv6Addr::from_bits(bits).to_canonical(),
    };
    Some((address, u16::from_str_radix(port, 16).ok()?))
}
