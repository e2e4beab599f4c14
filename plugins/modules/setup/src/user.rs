//! Who the module runs as, and its environment.

use drover_sdk::{Map, Result, env, map, system};

use crate::Gathering;

pub fn gather(_: &Gathering) -> Result<Map> {
    let identity = system::identity();
    let mut facts = map! {
        "real_user_id" => identity.uid,
        "effective_user_id" => identity.effective_uid,
        "real_group_id" => identity.gid,
        "effective_group_id" => identity.effective_gid,
    };
    // As in Ansible, the login name counts first: several names may share a number.
    let login = ["LOGNAME", "USER", "LNAME", "USERNAME"]
        .into_iter()
        .filter_map(env::get)
        .find(|name| !name.is_empty());
    let by_name = login.as_deref().map(system::user_by_name).transpose()?.flatten();
    if let Some(user) = by_name.map_or_else(|| system::user_by_id(identity.uid), |user| Ok(Some(user)))? {
        facts.extend(map! {
            "user_id" => login.unwrap_or(user.name),
            "user_uid" => user.uid,
            "user_gid" => user.gid,
            "user_gecos" => user.gecos,
            "user_dir" => user.home,
            "user_shell" => user.shell,
        });
    }
    Ok(facts)
}

pub fn environment(_: &Gathering) -> Result<Map> {
    Ok(map! { "env" => Map::from_iter(env::all()) })
}
