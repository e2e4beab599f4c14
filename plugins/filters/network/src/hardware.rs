//! Hardware addresses of 48 bits.

use drover_sdk::{Result, Text, Value, bail};

use crate::network::{Network, V6, or_false};

/// Six, three or two groups of hexadecimal digits, twelve digits in a row, or a number.
fn parse(text: &str) -> Option<u64> {
    let groups = Vec::from_iter(text.split([':', '-', '.']));
    let width = match groups.len() {
        1 if !matches!(text.len(), 11 | 12) => {
            return text.parse::<u64>().ok().filter(|number| number >> 48 == 0);
        }
        count @ (1 | 2 | 3 | 6) => 12 / count,
        _ => return None,
    };
    groups.into_iter().try_fold(0, |number, group| {
        let fits = group.len() <= width && !group.starts_with('+');
        Some(number << (4 * width) | u64::from_str_radix(group, 16).ok().filter(|_| fits)?)
    })
}

pub fn hwaddr(Text(text): Text, query: String) -> Result<Value> {
    let number = match (parse(&text), query.as_str()) {
        (Some(number), _) => number,
        (None, _) if text.split([':', '-']).count() == 8 => bail!("addresses of 64 bits are not supported"),
        (None, "" | "bool") => return Ok(Value::Null),
        (None, _) => bail!("not a hardware address: {text}"),
    };
    let grouped = |digits: usize, least: usize, separator: &str| {
        let groups =
            (0..12 / digits).rev().map(|place| number >> (4 * digits * place) & ((1 << (4 * digits)) - 1));
        Vec::from_iter(groups.map(|group| format!("{group:0least$x}"))).join(separator)
    };
    Ok(match query.as_str() {
        "" => text.into(),
        "bool" => true.into(),
        "int" => number.into(),
        "bare" => format!("{number:012X}").into(),
        "cisco" => grouped(4, 4, ".").into(),
        "eui48" | "win" => grouped(2, 2, "-").to_ascii_uppercase().into(),
        "linux" => grouped(2, 2, ":").into(),
        "pgsql" | "postgresql" | "psql" => grouped(6, 6, ":").into(),
        "unix" => grouped(2, 1, ":").into(),
        _ => bail!("unknown filter type: {query}"),
    })
}

pub fn slaac(network: Value, Text(hardware): Text) -> Result<Value> {
    let network = Network::of(&network).filter(|network| network.width == V6);
    Ok(or_false(network.zip(parse(&hardware)).and_then(|(network, number)| {
        let identifier = (number >> 24 << 40 | 0xfffe << 24 | number & 0xff_ffff) ^ 1 << 57;
        Some(network.at(network.first().checked_add(identifier.into())?).host())
    })))
}
