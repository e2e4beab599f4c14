use drover_sdk::{Context, Result, Text, Truthy, Value, error};

/// Each is 1,024 times the one before. Ansible spells the eighth so.
const UNITS: [(&str, &str); 9] = [
    ("B", ""),
    ("K", "kilo"),
    ("M", "mega"),
    ("G", "giga"),
    ("T", "tera"),
    ("P", "peta"),
    ("E", "exa"),
    ("Z", "zeta"),
    ("Y", "yotta"),
];

fn factor(rank: usize) -> f64 {
    1024f64.powi(rank as i32)
}

fn rank_of(letter: &str) -> Option<usize> {
    UNITS.iter().position(|(known, _)| known.eq_ignore_ascii_case(letter))
}

pub fn human_readable(size: Value, Truthy(is_bits): Truthy, unit: Option<String>) -> Result<String> {
    let size = size.as_float().with_context(|| format!("human_readable() failed on bad input: {size:?}"))?;
    let rank = match unit {
        Some(unit) => rank_of(&unit),
        None => (0..UNITS.len()).rfind(|rank| size >= factor(*rank)),
    };
    let (rank, name) = (rank.unwrap_or(0), if is_bits { "bits" } else { "Bytes" });
    let unit = if rank == 0 { name.to_owned() } else { [UNITS[rank].0, &name[..1]].concat() };
    Ok(format!("{:.2} {unit}", size / factor(rank)).replace("NaN", "nan"))
}

pub fn human_to_bytes(
    Text(size): Text,
    default_unit: Option<String>,
    Truthy(is_bits): Truthy,
) -> Result<Value> {
    let unreadable = || error!("human_to_bytes() can't interpret the input '{size}'");
    let (number, unit) =
        size.split_at(size.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap_or(size.len()));
    let number: f64 = number.parse().ok().filter(|_| !number.ends_with('.')).ok_or_else(unreadable)?;
    let unit = Some(unit.trim()).filter(|unit| !unit.is_empty()).or(default_unit.as_deref()).unwrap_or("B");
    let rank = unit.get(..1).and_then(rank_of).ok_or_else(unreadable)?;
    let (letter, prefix) = UNITS[rank];
    let (symbol, word) = if is_bits { ("b", "bit") } else { ("B", "byte") };
    let short = if rank == 0 { symbol.to_owned() } else { [letter, symbol].concat() };
    if unit.len() > 1 && unit != short && !unit.eq_ignore_ascii_case(&[prefix, word].concat()) {
        return Err(unreadable().hint(format!("write the unit as {letter}, {short} or {prefix}{word}")));
    }
    Value::parse_integer(&format!("{:.0}", number * factor(rank))).ok_or_else(unreadable)
}
