use drover_sdk::{Map, Result, Truthy, Value, error};

use crate::lists::flatten_into;
use crate::sets::membership;

#[derive(Clone, Copy)]
enum ListMerge {
    Replace,
    Keep,
    Append,
    Prepend,
    AppendRemovingPresent,
    PrependRemovingPresent,
}

pub fn combine(
    terms: Vec<Value>,
    Truthy(recursive): Truthy,
    list_merge: String,
    others: Map,
) -> Result<Value> {
    if !others.is_empty() {
        return Err(error!("'recursive' and 'list_merge' are the only valid keyword arguments"));
    }
    let mut layers = Vec::new();
    flatten_into(&mut layers, terms, 1, true)?;
    layers.iter().try_for_each(check_defined)?;
    // Merging isn't associative, and Ansible starts from the last.
    let mut result = layers.pop().unwrap_or_else(|| Map::new().into());
    while let Some(lower) = layers.pop() {
        if !is_dict(&lower) || !is_dict(&result) {
            let (lower, upper) = (lower.type_name(), result.type_name());
            let error =
                error!("failed to combine variables, expected dicts but got a '{lower}' and a '{upper}'.");
            return Err(error.hint("dict() copies an entry of hostvars, or a list of pairs, into a dict"));
        }
        let lists = ListMerge::named(&list_merge)?;
        result = merge(lower.into_map()?, result.into_map()?, recursive, lists)?.into();
    }
    Ok(result)
}

/// `hostvars` and its entries are mappings, but not ones that Ansible will merge.
fn is_dict(value: &Value) -> bool {
    value.type_name() == "dict"
}

fn check_defined(value: &Value) -> Result<()> {
    match value {
        Value::Marker(marker) => Err(marker.clone().into()),
        Value::List(items) => items.iter().try_for_each(check_defined),
        Value::Map(map) => map.values().try_for_each(check_defined),
        _ => Ok(()),
    }
}

fn merge(mut lower: Map, upper: Map, recursive: bool, lists: ListMerge) -> Result<Map> {
    // So in Ansible too: the lists of equal dictionaries are not appended to each other.
    if lower.is_empty() || lower == upper {
        return Ok(upper);
    }
    for (key, new) in upper {
        let Some(slot) = lower.get_mut_by(&key) else {
            lower.insert(key, new);
            continue;
        };
        *slot = match (std::mem::take(slot), new) {
            (Value::List(old), Value::List(new)) => Value::List(lists.merge(old, new)),
            (old, new) if recursive && is_dict(&old) && is_dict(&new) => {
                merge(old.into_map()?, new.into_map()?, recursive, lists)?.into()
            }
            (_, new) => new,
        };
    }
    Ok(lower)
}

impl ListMerge {
    fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "replace" => Self::Replace,
            "keep" => Self::Keep,
            "append" => Self::Append,
            "prepend" => Self::Prepend,
            "append_rp" => Self::AppendRemovingPresent,
            "prepend_rp" => Self::PrependRemovingPresent,
            _ => {
                return Err(error!("list_merge can't be '{name}'")
                    .hint("use replace, keep, append, prepend, append_rp or prepend_rp"));
            }
        })
    }

    fn merge(self, mut old: Vec<Value>, new: Vec<Value>) -> Vec<Value> {
        if matches!(self, Self::AppendRemovingPresent | Self::PrependRemovingPresent) {
            let present = membership(&new);
            old.retain(|item| !present.contains(item));
        }
        let (mut first, second) = match self {
            Self::Replace => return new,
            Self::Keep => return old,
            Self::Append | Self::AppendRemovingPresent => (old, new),
            Self::Prepend | Self::PrependRemovingPresent => (new, old),
        };
        first.extend(second);
        first
    }
}
