//! In check mode, an owner or group may be one that an earlier task would have made.

use drover_files::Attributes;
use drover_sdk::{Result, system, warn};

pub fn warn_of_unknown(attributes: &Attributes) -> Result<()> {
    if let Some(owner) = &attributes.owner {
        let found = owner.parse().map_or_else(|_| system::user_by_name(owner), system::user_by_id)?;
        if found.is_none() {
            warn_of("user", "uid", owner);
        }
    }
    if let Some(group) = &attributes.group {
        let found = group.parse().map_or_else(|_| system::group_by_name(group), system::group_by_id)?;
        if found.is_none() {
            warn_of("group", "gid", group);
        }
    }
    Ok(())
}

fn warn_of(kind: &str, id: &str, name: &str) {
    let by_id = if name.parse::<u32>().is_ok() { format!("with {id} ") } else { String::new() };
    warn(format!("failed to look up {kind} {by_id}{name}. Create {kind} up to this point in real play"));
}
