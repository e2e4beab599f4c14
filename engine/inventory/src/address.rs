//! Telling `host:port` from an IPv6 address, and from a name that merely has a colon.

use std::net::Ipv6Addr;

use drover_value::{Diagnostic, Result};

/// Splits `host:22` or `[2001:db8::1]:22`. What isn't a valid host name or address with a port is
/// all name, as in Ansible.
pub fn split_port(name: &str) -> Result<(String, Option<u16>)> {
    split(name, is_address).map(|(name, port)| (name.to_owned(), port))
}

/// Like [`split_port`], where the host may have ranges such as `[1:9]`.
pub(crate) fn split_port_after_ranges(name: &str) -> Result<(&str, Option<u16>)> {
    split(name, |host| is_address(&without_ranges(host)))
}

/// Whether a pattern's colons belong to one address, instead of separating terms.
pub(crate) fn is_one_address(pattern: &str) -> bool {
    is_address(&without_ranges(host_and_port(pattern).map_or(pattern, |(host, _)| host)))
}

fn split(name: &str, is_valid: impl Fn(&str) -> bool) -> Result<(&str, Option<u16>)> {
    let Some((host, digits)) = host_and_port(name).filter(|(host, _)| is_valid(host)) else {
        return Ok((name, None));
    };
    let port: u16 = digits.parse().map_err(|_| {
        Diagnostic::new(format!("'{name}' has no valid port")).hint("a port is a number up to 65535")
    })?;
    Ok((host, Some(port).filter(|&port| port != 0)))
}

fn host_and_port(text: &str) -> Option<(&str, &str)> {
    let (host, port) = text.rsplit_once(':').filter(|(_, port)| is_number(port))?;
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(bracketed) => Some((bracketed, port)),
        None => (!without_ranges(host).contains(':')).then_some((host, port)),
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_address(host: &str) -> bool {
    let is_label = |label: &str| {
        label.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
            && label.ends_with(char::is_alphanumeric)
            && !label.starts_with('-')
    };
    host.split('.').all(is_label) || host.parse::<Ipv6Addr>().is_ok()
}

/// The name with a digit in place of each range.
fn without_ranges(host: &str) -> String {
    let mut pieces = host.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(']') {
            Some((range, rest)) if range.contains(':') => plain.extend(["1", rest]),
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}
