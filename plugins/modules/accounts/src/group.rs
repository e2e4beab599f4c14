use drover_sdk::{Call, ModuleResult, Result, system};
use serde::Deserialize;

use crate::State;
use crate::tool::Tool;

#[derive(Deserialize)]
pub struct Group {
    name: String,
    state: State,
    gid: Option<u32>,
    gid_min: Option<u32>,
    gid_max: Option<u32>,
    system: bool,
    non_unique: bool,
    force: bool,
}

pub fn group(wanted: Group, call: &Call) -> Result<ModuleResult> {
    let name = &wanted.name;
    let mut result = ModuleResult::new().with("name", name).with("state", wanted.state.name());
    match (wanted.state, system::group_by_name(name)?) {
        (State::Absent, None) => {}
        (State::Absent, Some(_)) => {
            Tool::new("groupdel").flag("-f", wanted.force).run(name, call, &mut result)?
        }
        (State::Present, None) => Tool::new("groupadd")
            .option("-g", wanted.gid)
            .flag("-o", wanted.non_unique)
            .flag("-r", wanted.system)
            .default("GID_MIN", wanted.gid_min)
            .default("GID_MAX", wanted.gid_max)
            .run(name, call, &mut result)?,
        (State::Present, Some(current)) => {
            let gid = wanted.gid.filter(|gid| *gid != current.gid);
            Tool::new("groupmod").option("-g", gid).flag("-o", wanted.non_unique && gid.is_some()).amend(
                name,
                call,
                &mut result,
            )?
        }
    }
    if let Some(group) = system::group_by_name(name)?.filter(|_| wanted.state == State::Present) {
        result = result.with("gid", group.gid).with("system", wanted.system);
    }
    Ok(result)
}
