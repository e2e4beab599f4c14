use drover_sdk::{Call, ModuleResult, Result, bail, system};
use serde::Deserialize;

use crate::step::{Step, apply};
use crate::{State, database};

#[derive(Deserialize)]
pub struct Group {
    name: String,
    state: State,
    local: bool,
    gid: Option<u32>,
    gid_min: Option<u32>,
    gid_max: Option<u32>,
    system: bool,
    non_unique: bool,
    force: bool,
}

pub fn group(wanted: Group, call: &Call) -> Result<ModuleResult> {
    wanted.check()?;
    let current = wanted.current()?;
    if call.check_mode && current.is_some() != (wanted.state == State::Present) {
        return Ok(ModuleResult::new().changed(true));
    }
    let mut result = ModuleResult::new().with("name", &wanted.name).with("state", wanted.state.name());
    apply(wanted.plan(current)?, call, &mut result)?;
    if let Some(group) = wanted.current()? {
        result = result.with("gid", group.gid).with("system", wanted.system);
    }
    Ok(result)
}

impl Group {
    fn check(&self) -> Result<()> {
        match self {
            Self { local: false, .. } => Ok(()),
            Self { force: true, .. } => {
                bail!(
                    "force is not a valid option for local, force=True and local=True are mutually exclusive"
                )
            }
            Self { gid_min: Some(_), .. } => bail!("'gid_min' can not be used with 'local'"),
            Self { gid_max: Some(_), .. } => bail!("'gid_max' can not be used with 'local'"),
            _ => Ok(()),
        }
    }

    fn current(&self) -> Result<Option<system::Group>> {
        if self.local && database::entry("/etc/group", &self.name)?.is_none() {
            return Ok(None);
        }
        Ok(system::group_by_name(&self.name)?)
    }

    fn plan(&self, current: Option<system::Group>) -> Result<Option<Step>> {
        let step =
            |shadow_utils, libuser| Step::new(if self.local { libuser } else { shadow_utils }, &self.name);
        Ok(match (self.state, current) {
            (State::Absent, None) => None,
            (State::Absent, Some(_)) => Some(step("groupdel", "lgroupdel").flag("-f", self.force)),
            (State::Present, None) => Some(
                self.with_gid(step("groupadd", "lgroupadd"))?
                    .flag("-r", self.system)
                    .setting("GID_MIN", self.gid_min)
                    .setting("GID_MAX", self.gid_max),
            ),
            (State::Present, Some(current)) if self.gid.is_none_or(|gid| gid == current.gid) => None,
            (State::Present, Some(_)) => Some(self.with_gid(step("groupmod", "lgroupmod"))?),
        })
    }

    fn with_gid(&self, step: Step) -> Result<Step> {
        // libuser doesn't check this by itself.
        if let Some(gid) = self.gid.filter(|_| self.local)
            && let Some(other) = system::group_by_id(gid)?.filter(|other| other.name != self.name)
        {
            bail!("GID '{gid}' already exists with group '{}'", other.name);
        }
        Ok(step.option("-g", self.gid).flag("-o", self.non_unique && !self.local))
    }
}
