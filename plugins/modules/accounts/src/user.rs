use std::collections::BTreeSet;

use drover_files::selinux;
use drover_sdk::fs::{self, Links};
use drover_sdk::system::{self, User as Account};
use drover_sdk::{Call, Context, ModuleResult, Result, bail, warn};
use serde::Deserialize;

use crate::amendments::{Amendments, differing};
use crate::database::{self, Shadow};
use crate::password::Password;
use crate::ssh_key::SshKey;
use crate::step::{Step, apply};
use crate::{State, home, libuser, shadow_utils};

const SECONDS_IN_A_DAY: f64 = 86_400.0;

#[derive(Deserialize)]
pub struct User {
    pub name: String,
    state: State,
    local: bool,
    pub uid: Option<u32>,
    pub uid_min: Option<u32>,
    pub uid_max: Option<u32>,
    pub non_unique: bool,
    system: bool,
    group: Option<String>,
    groups: Option<Vec<String>>,
    pub append: bool,
    pub comment: Option<String>,
    pub shell: Option<String>,
    pub home: Option<String>,
    pub create_home: bool,
    pub move_home: bool,
    skeleton: Option<String>,
    pub umask: Option<String>,
    #[serde(flatten)]
    pub password: Password,
    password_expire_max: Option<i64>,
    password_expire_min: Option<i64>,
    password_expire_warn: Option<i64>,
    pub password_expire_account_disable: Option<i64>,
    expires: Option<f64>,
    pub seuser: Option<String>,
    remove: bool,
    force: bool,
    #[serde(flatten)]
    key: SshKey,
}

pub fn user(wanted: User, call: &Call) -> Result<ModuleResult> {
    wanted.check()?;
    let mut result = ModuleResult::new().with("name", &wanted.name).with("state", wanted.state.name());
    match (wanted.state, wanted.current()?) {
        (State::Absent, None) => return Ok(result),
        // A new user's groups may be ones that an earlier task would have made.
        (State::Absent, Some(_)) | (State::Present, None) if call.check_mode => {
            return Ok(ModuleResult::new().changed(true));
        }
        (State::Absent, Some(_)) => {
            apply([wanted.removal()], call, &mut result)?;
            return Ok(result.with("force", wanted.force).with("remove", wanted.remove));
        }
        (State::Present, None) => {
            let steps = if wanted.local { libuser::add(&wanted)? } else { shadow_utils::add(&wanted)? };
            wanted.home.as_deref().filter(|_| wanted.create_home).map(home::create_parents).transpose()?;
            apply(steps, call, &mut result)?;
            result = result.with("system", wanted.system).with("create_home", wanted.create_home);
        }
        (State::Present, Some(current)) => {
            apply(wanted.amendment(&current)?, call, &mut result)?;
            result = result.with("append", wanted.append).with("move_home", wanted.move_home);
        }
    }
    wanted.finish(call, result)
}

impl User {
    fn check(&self) -> Result<()> {
        let unfit = [
            ("umask", self.umask.is_some()),
            ("uid_min", self.uid_min.is_some()),
            ("uid_max", self.uid_max.is_some()),
        ];
        if let Some((name, _)) = unfit.iter().find(|(_, is_given)| self.local && *is_given) {
            bail!("'{name}' can not be used with 'local'");
        }
        if self.password.seems_unhashed() {
            warn(
                "The input password appears not to have been hashed. It must be, for anyone to log in with it.",
            );
        }
        if self.seuser.is_some() && !selinux::is_enabled() {
            warn("'seuser' is ignored, since SELinux is not enabled.");
        }
        Ok(())
    }

    fn current(&self) -> Result<Option<Account>> {
        if self.local && database::entry("/etc/passwd", &self.name)?.is_none() {
            return Ok(None);
        }
        Ok(system::user_by_name(&self.name)?)
    }

    fn removal(&self) -> Step {
        let step = Step::new(if self.local { "luserdel" } else { "userdel" }, &self.name);
        step.flag("-f", self.force && !self.local).flag("-r", self.remove)
    }

    fn amendment(&self, current: &Account) -> Result<Vec<Step>> {
        let amendments = Amendments::between(current, self)?;
        if self.local {
            Ok(libuser::amend(self, current, &amendments))
        } else {
            shadow_utils::amend(self, &amendments)
        }
    }

    /// What is the same for a new user and an old one.
    fn finish(&self, call: &Call, mut result: ModuleResult) -> Result<ModuleResult> {
        let account = system::user_by_name(&self.name)?
            .with_context(|| format!("failed to look up user name: {}", self.name))?;
        if self.create_home && !account.home.is_empty() && fs::find(&account.home, Links::NoFollow)?.is_none()
        {
            result.insert("changed", true);
            if !call.check_mode {
                home::create(&account, self.skeleton.as_deref(), self.umask.as_deref())?;
            }
        }
        self.key.ensure(&account, self.force, call, &mut result)?;
        apply(self.aging(), call, &mut result)?;
        result.extend(self.password.hash.as_ref().map(|_| ("password", "NOT_LOGGING_PASSWORD")));
        let primary = system::group_by_id(account.gid)?.map(|group| group.name);
        let mut groups = database::memberships(&self.name)?;
        groups.retain(|group| Some(group) != primary.as_ref());
        let result =
            result.with("uid", account.uid).with("group", account.gid).with("groups", groups.join(","));
        Ok(result.with("comment", account.gecos).with("home", account.home).with("shell", account.shell))
    }

    fn aging(&self) -> Option<Step> {
        let shadow = Shadow::of(&self.name);
        Step::new("chage", &self.name)
            .option("-m", differing(&self.password_expire_min, &shadow.least))
            .option("-M", differing(&self.password_expire_max, &shadow.most))
            .option("-W", differing(&self.password_expire_warn, &shadow.warning))
            .if_needed()
    }

    /// The options that `useradd` and `luseradd` share.
    pub fn describe_to(&self, step: Step) -> Result<Step> {
        Ok(step
            .option("-u", self.uid)
            .option("-g", self.primary_gid()?)
            .option("-c", self.comment.as_ref())
            .option("-d", self.home.as_ref())
            .option("-s", self.shell.as_ref())
            .option("-p", self.password.field())
            .option("-k", self.skeleton.as_ref().filter(|_| self.create_home))
            .flag("-M", !self.create_home)
            .flag("-r", self.system))
    }

    /// Whether the group that a new user would get is there already.
    pub fn has_namesake(&self) -> Result<bool> {
        Ok(self.group.is_none() && system::group_by_name(&self.name)?.is_some())
    }

    pub fn primary_gid(&self) -> Result<Option<u32>> {
        self.group.as_deref().map(|name| Ok(database::group(name)?.gid)).transpose()
    }

    pub fn other_groups(&self) -> Result<Option<BTreeSet<String>>> {
        let Some(groups) = &self.groups else { return Ok(None) };
        let names =
            groups.iter().flat_map(|names| names.split(',')).map(str::trim).filter(|name| !name.is_empty());
        names.map(|name| Ok(database::group(name)?.name)).collect::<Result<_>>().map(Some)
    }

    /// In days since 1970, or -1 for never.
    pub fn expiry(&self) -> Option<i64> {
        self.expires.map(|seconds| if seconds < 0.0 { -1 } else { (seconds / SECONDS_IN_A_DAY) as i64 })
    }
}
