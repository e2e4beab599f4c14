use drover_sdk::{Map, Marker, Result, Truthy, Value, bail};

pub fn from_json(input: Value, profile: Option<String>, Truthy(strict): Truthy) -> Result<Value> {
    let is_legacy = matches!(profile.as_deref(), Some("legacy" | "inventory_legacy"));
    crate::check_profile(profile.as_deref().filter(|_| !is_legacy))?;
    let text = match input {
        Value::Str(text) => text,
        Value::Bytes(bytes) => String::from_utf8(bytes)?,
        other => bail!("the JSON object must be str, bytes or bytearray, not {}", other.type_name()),
    };
    drover_json::read_with(&text, strict, &|map| untag(map, is_legacy))
}

/// The legacy profiles take what `ansible-inventory` writes for a vault, and for text that is no template.
fn untag(mut map: Map, is_legacy: bool) -> Result<Value> {
    match ["__ansible_unsafe", "__ansible_vault", "__ansible_type"].into_iter().find(|key| map.contains(key))
    {
        None => Ok(map.into()),
        Some(key @ "__ansible_unsafe") if is_legacy => Ok(map.remove(key).unwrap_or_default()),
        // It fails only whoever uses it.
        Some("__ansible_vault") if is_legacy => {
            Ok(Marker::Failed("a vault in JSON can't be opened".into()).into())
        }
        Some(key) => bail!("Object of type '{key}' is not JSON deserializable by this profile."),
    }
}
