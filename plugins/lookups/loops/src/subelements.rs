use drover_sdk::{Map, Result, Value, bail};

pub fn subelements(terms: Vec<Value>, (): ()) -> Result<Vec<Value>> {
    let mut terms = terms.into_iter();
    let (Some(data), Some(path), flags, None) = (terms.next(), terms.next(), terms.next(), terms.next())
    else {
        bail!("subelements lookup expects a list of two or three items");
    };
    let (data @ (Value::List(_) | Value::Map(_) | Value::Lazy(_)), Value::Str(path)) = (data, path) else {
        bail!("subelements lookup expects first a dict or a list, second a string");
    };
    let skip_missing = flags.map_or(Ok(false), skips_missing)?;
    let mut pairs = Vec::new();
    for member in members(data)? {
        let mut member = member.into_map()?;
        // A registered loop result has skipped items.
        if !member.is_set("skipped") {
            let items = take_list(&mut member, &path, skip_missing)?;
            pairs.extend(items.into_iter().map(|item| Value::from([member.clone().into(), item])));
        }
    }
    Ok(pairs)
}

fn skips_missing(flags: Value) -> Result<bool> {
    let Value::Map(flags) = flags else {
        bail!("the optional third item must be a dict with flags skip_missing");
    };
    Ok(flags.get("skip_missing").and_then(Value::to_flag).unwrap_or(false))
}

fn members(data: Value) -> Result<Vec<Value>> {
    if !data.is_mapping() {
        return data.into_list();
    }
    let data = data.into_map()?;
    Ok(if data.is_set("skipped") { Vec::new() } else { data.into_iter().map(|(_, member)| member).collect() })
}

fn take_list(member: &mut Map, path: &str, skip_missing: bool) -> Result<Vec<Value>> {
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    match (member.get_mut(key), rest) {
        (Some(Value::Marker(marker)), _) => Err(marker.clone().into()),
        (Some(Value::List(_)), None) => member.remove(key).unwrap_or_default().into_list(),
        (Some(other), None) => bail!("the key {key} should point to a list, got '{other}'"),
        (Some(Value::Map(inner)), Some(rest)) => take_list(inner, rest, skip_missing),
        _ if skip_missing => Ok(Vec::new()),
        (Some(other), Some(_)) => bail!("the key {key} should point to a dictionary, got '{other}'"),
        (None, _) => bail!("could not find '{key}' key in iterated item '{member:?}'"),
    }
}
